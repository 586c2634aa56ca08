"""Settings for every test, the notebooks and the examples in docstrings among them."""

import gc
import os
import sys

import pytest

# The tests already run in two processes. More threads in each would only fight over the cores.
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

from lessonlib import use_language

QUICK_CHINESE_NOTEBOOK = "03_confusion_matrix.ipynb"


def pytest_configure(config):
    config.option.nbval_sanitize_with = str(config.rootpath / "tests" / "nbval.cfg")


@pytest.hookimpl(tryfirst=True)  # the marks must be there before -m chooses the tests
def pytest_collection_modifyitems(items):
    """The Chinese notebooks have the same code as the English, so plain `pytest` runs only one."""
    for item in items:
        if item.path.parent.name == "zh" and item.path.name != QUICK_CHINESE_NOTEBOOK:
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """Save the garbage collector from searching the libraries and the tests again and again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def tidy():
    yield
    use_language("en")
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")

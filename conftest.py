"""Settings for every test, the notebooks and the examples in docstrings among them."""

import os
import sys

import pytest

# The tests already run in two processes. More threads in each would only fight over the cores.
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

from lessonlib import use_language


@pytest.fixture(autouse=True)
def tidy():
    yield
    use_language("en")
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")

"""What no test or example may leave behind for the next."""

import sys

import pytest

from lessonlib import use_language


@pytest.fixture(autouse=True)
def tidy():
    yield
    use_language("en")
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")

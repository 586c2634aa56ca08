"""A browser test of every lesson or page is slow, so plain `pytest` takes a few of them."""

import pytest


def toured(names, *, always):
    assert set(always) <= set(names)
    return [pytest.param(n, marks=[] if n in always else [pytest.mark.tour]) for n in names]

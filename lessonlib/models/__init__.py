"""One model written out in full, and two ways of looking inside any model."""

from .importance import compare_importance
from .logistic import GradientDescentLogistic, sigmoid
from .regions import Regions, decision_regions

__all__ = [
    "GradientDescentLogistic",
    "Regions",
    "compare_importance",
    "decision_regions",
    "sigmoid",
]

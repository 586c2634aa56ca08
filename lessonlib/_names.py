"""The names that `lessonlib` itself offers, and the file that each is written in."""

from .common.errors import InputError, InputWarning
from .common.language import use_language
from .metrics.calibration import brier_score, log_loss, reliability_table
from .metrics.confusion import Confusion
from .metrics.groups import rates_by_group
from .metrics.multiclass import MulticlassConfusion, multiclass_auc
from .metrics.sweep import Sweep
from .metrics.thresholds import OperatingPoint, best_threshold, cheapest_threshold, net_benefit
from .metrics.uncertainty.bootstrap import bootstrap_interval, roc_band
from .metrics.uncertainty.choosing import compare_scores, metric_interval
from .metrics.uncertainty.delong import auc_interval, compare_auc
from .metrics.uncertainty.interval import Comparison, Interval
from .metrics.uncertainty.labels import compare_predictions, label_interval
from .metrics.uncertainty.prevalence import corrected_prevalence
from .metrics.uncertainty.wilson import rate_interval

__all__ = [
    "Comparison",
    "Confusion",
    "InputError",
    "InputWarning",
    "Interval",
    "MulticlassConfusion",
    "OperatingPoint",
    "Sweep",
    "auc_interval",
    "best_threshold",
    "bootstrap_interval",
    "brier_score",
    "cheapest_threshold",
    "compare_auc",
    "compare_predictions",
    "compare_scores",
    "corrected_prevalence",
    "label_interval",
    "log_loss",
    "metric_interval",
    "multiclass_auc",
    "net_benefit",
    "rate_interval",
    "rates_by_group",
    "reliability_table",
    "roc_band",
    "use_language",
]

"""Live explorers for JupyterLab. End a cell with one to show it.

Each leaves a picture in the notebook for readers with no kernel. `BoundaryExplorer` and
`WeightExplorer` refit a model in Python; the others are drawn by the browser.
"""

from .boundary import BoundaryExplorer
from .calibration import CalibrationExplorer
from .prevalence import PrevalenceExplorer
from .roc_builder import RocBuilder
from .sampling import SamplingExplorer
from .threshold import ThresholdExplorer
from .weights import WeightExplorer

__all__ = [
    "BoundaryExplorer",
    "CalibrationExplorer",
    "PrevalenceExplorer",
    "RocBuilder",
    "SamplingExplorer",
    "ThresholdExplorer",
    "WeightExplorer",
]

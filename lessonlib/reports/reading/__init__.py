"""From a file or a DataFrame to checked labels, scores and groups.

`delimited`, `workbook` and `frames` each turn one kind of source into a `Table` of raw cells.
`numbers` and `labels` then clean those cells, by the same rules whatever the source.
"""

from .predictions import Predictions, read_predictions

__all__ = ["Predictions", "read_predictions"]

"""From your own predictions to a report. Lesson 10.

`reading` turns a file into checked columns. `findings` measures them, at the threshold that `rule`
picks, and `cautions` says what to beware of. `summary` puts all that into sentences and tables,
which `text` and `page` lay out; `record` gives the same as JSON, and `figures` draws it.
"""

from .report import Report

__all__ = ["Report"]

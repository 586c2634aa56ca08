"""How far a measure could be from the truth. docs/intervals.md has the methods and their coverage.

`choosing` holds the two functions that pick a method for the data. The methods are `wilson` for a
rate, `delong` and `small_sample` for the AUC, and `bootstrap` for anything. For rows that are
clustered or weighted (`design`), they are `influence` and `redrawing`. `mcnemar` and `prevalence`
are for predicted labels.

A method returns an `Interval`, which carries any doubt. The public function warns of it.
"""

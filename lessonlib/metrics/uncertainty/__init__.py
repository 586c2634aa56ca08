"""How far a measure could be from the truth. docs/intervals.md has the methods and their coverage.

Start at `choosing` and `labels`, whose functions pick a method for the data. `design` says how the
rows were sampled. `influence` turns influences into an interval, and `areas`, `outcomes` and
`probabilities` supply those for each kind of measure. `redrawing` does the same for any function,
by `resampling`. `wilson`, `delong`, `mcnemar`, `bootstrap` and `prevalence` are textbook methods.

A method returns an `Interval`, which carries any doubt. The public function warns of it.
"""

"""The worked solutions. A learner sees each file whole, but for its docstring."""

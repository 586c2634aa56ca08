"""One module for each command of `lessonlib.cli`. Each has `add_arguments` and `run`."""

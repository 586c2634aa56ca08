"""The keys that the course puts in the metadata of a notebook's outputs, which learners save."""

STATE = "lessonlib"  # what a page with no Python draws a widget from
NEEDS_PYTHON = "lessonlib_needs_python"  # the name of an explorer that refits a model
RECORD = "lessonlib_quiz"  # a learner's choices
VERDICT = "lessonlib_check"  # an exercise's name and status

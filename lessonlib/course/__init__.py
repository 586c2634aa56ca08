"""A learner's folder: copying, updating and progress. Used by the commands; not public."""

"""From a class's download to marks and feedback. Used by `lessonlib grade`; not public."""

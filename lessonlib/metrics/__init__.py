"""Arrays in, numbers out. The public names are imported from `lessonlib` itself."""

__all__: list[str] = []

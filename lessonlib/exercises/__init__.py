"""The exercises and quizzes, one module a lesson: `from lessonlib.exercises import lesson03`.

Every exercise has `check(answer)`, `hint()` and `solution()`. The modules hold the answers, so
don't read them first. To write an exercise of your own, use `lessonlib.exercises.checking`.
"""

__all__ = [
    "lesson00",
    "lesson01",
    "lesson02",
    "lesson03",
    "lesson04",
    "lesson05",
    "lesson06",
    "lesson07",
    "lesson08",
    "lesson09",
    "lesson10",
    "lesson11",
    "lesson12",
    "lesson13",
    "lesson14",
]

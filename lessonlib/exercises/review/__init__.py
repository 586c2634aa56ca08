"""Mixed review questions, whose numbers and setting are drawn from a seed.

The files in content/ hold the kinds of question and their answers, one file for each lesson.
"""

from .question import Question
from .questions import Questions, draw

__all__ = ["Question", "Questions", "draw"]

"""Work out how long each lesson takes, from a count of its words, code and exercises.

python tools/lesson_times.py
"""

import math
import re
from dataclasses import dataclass
from pathlib import Path

from tools.translation.notebooks import SOURCES, english

OPTIONAL = "## Optional: "
BREAK = "*This is the end of the first sitting."
LESSONS = [source for source in SOURCES if source.name[:2].isdigit()]
# Our own estimates for a newcomer, whose English may be a second language. Nobody has been timed.
WORDS_A_MINUTE, LINES_A_MINUTE = 110, 8
EXERCISE, EXPLORER, QUIZ, FORMULA = 4, 3, 3, 1  # Minutes each. Lesson 14 times its own cases.
LONGEST_SITTING = 50


@dataclass(frozen=True)
class Part:
    prose: str
    code: list[str]

    @property
    def words(self) -> int:
        read = re.sub(r"<!--.*?-->|\]\(.*?\)|\$\$.*?\$\$", " ", self.prose, flags=re.DOTALL)
        return sum(any(map(str.isalnum, word)) for word in read.split())

    @property
    def lines(self) -> int:
        return sum(bool(line.strip()) for cell in self.code for line in cell.splitlines())

    @property
    def minutes(self) -> float:
        code = "\n".join(self.code)
        exercises = len(set(re.findall(r"lesson\d\d\.\w+\.check\((?!solve\))", code)))
        explorers = len(re.findall(r"^\w*explorer = ", code, re.MULTILINE))
        reading = self.words / WORDS_A_MINUTE + self.lines / LINES_A_MINUTE
        reading += FORMULA * self.prose.count("$$") / 2
        doing = EXERCISE * exercises + EXPLORER * explorers
        return reading + doing + QUIZ * code.count(".quiz()")

    @property
    def stated(self) -> int:
        """The minutes, rounded up to a multiple of five."""
        return 5 * math.ceil(self.minutes / 5)


def parts(source: Path, divider: str = OPTIONAL) -> tuple[Part, Part]:
    """What comes before the `divider`, and the rest: by default, the core and what is optional."""
    prose: tuple[list[str], list[str]] = [], []
    code: tuple[list[str], list[str]] = [], []
    is_after = False
    for cell in english(source).cells:
        if cell.cell_type == "code":
            code[is_after].append(cell.source)
            continue
        before, heading, after = cell.source.partition(divider)
        prose[is_after].append(before)
        is_after = is_after or bool(heading)
        prose[is_after].append(heading + after)
    return Part("\n\n".join(prose[0]), code[0]), Part("\n\n".join(prose[1]), code[1])


if __name__ == "__main__":
    print("Lesson  Words  Lines  Minutes  To state  Optional")
    for lesson in LESSONS:
        core, rest = parts(lesson)
        row = lesson.name[:2], core.words, core.lines, core.minutes, core.stated, rest.stated
        print("{:>6}  {:>5}  {:>5}  {:>7.1f}  {:>8}  {:>8}".format(*row))

"""`lessonlib report` on two files that it must join, against one file that holds both."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from .report import REPORT, timed
from .timing import Row, duration

ROWS = 5_000_000
WRITE = """
import sys, numpy, pyarrow, pyarrow.compute, pyarrow.csv
rng, rows, folder, kind = numpy.random.default_rng(0), int(sys.argv[1]), *sys.argv[2:]
y = (rng.random(rows) < 0.1).astype(int)
a, b = ((1 / (1 + numpy.exp(2 - rng.normal(y)))).round(9) for _ in range(2))
ids = rng.permutation(rows)
if kind == "question-123":
    digits = pyarrow.array(ids).cast("string")
    ids = pyarrow.compute.binary_join_element_wise("question-", digits, "")
elif kind == "32 random hexadecimal digits":
    ids = numpy.frombuffer(rng.bytes(16 * rows).hex().encode(), "S32")
both = pyarrow.table({"id": ids, "y": y, "a": a, "b": b})
second = both.select(["id", "b"]).take(rng.permutation(rows))
for name, table in ("both", both), ("first", both.select(["id", "y", "a"])), ("second", second):
    options = pyarrow.csv.WriteOptions(quoting_style="none")
    pyarrow.csv.write_csv(table, f"{folder}/{name}.csv", options)
"""


def run() -> Iterator[Row]:
    flags = ["--label=y", "--score=a", "--score=b", "--at-least=recall=0.9"]
    for keys in "123", "question-123", "32 random hexadecimal digits":
        with tempfile.TemporaryDirectory() as folder:
            both, first, second = (Path(folder, f"{n}.csv") for n in ("both", "first", "second"))
            timed(WRITE, ROWS, folder, keys)
            one, _ = timed(REPORT, "report", both, *flags)
            two, memory = timed(REPORT, "report", first, "--join", second, "--on=id", *flags)
            yield keys, duration(one), duration(two), f"{two / one:.2f}×", f"{memory:.2f} GB"

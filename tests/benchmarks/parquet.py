"""100 million rows through the documented DuckDB recipe, under a memory limit."""

import re
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from lessonlib import Sweep

from .recipes import blocks, execute
from .samples import predictions
from .timing import Row, duration

FILES, ROWS_A_FILE = 20, 5_000_000
DECIMALS = 4, 7
LIMIT = "400MB"


def write_files(folder: Path) -> dict[int, np.ndarray]:
    """Also counts with NumPy each class's rows at each rounded score, to check DuckDB against."""
    tallies = {decimals: np.zeros((2, 10**decimals + 1), dtype=np.int64) for decimals in DECIMALS}
    for i in range(FILES):
        y, scores = predictions(ROWS_A_FILE, 0.1, seed=i)
        table = pa.table({"label": y.astype(np.int8), "score": scores})
        pq.write_table(table, folder / f"{i}.parquet", use_dictionary=["label"])
        for decimals, tally in tallies.items():
            np.add.at(tally, (y, np.rint(scores * 10**decimals).astype(np.int64)), 1)
    return tallies


def measure(folder: str, decimals: int) -> tuple[float, int, float, str]:
    """Runs in a process of its own, so that the peak memory is this work's alone."""
    sweep_from_parquet = execute(blocks("DuckDB")[0])["sweep_from_parquet"]
    with chdir(folder):  # DuckDB spills into the working directory
        start = perf_counter()
        sweep, _ = sweep_from_parquet("*.parquet", decimals=decimals, memory_limit=LIMIT)
        auc = sweep.auc
        return auc, len(sweep.thresholds) - 1, perf_counter() - start, peak_memory()


def peak_memory() -> str:
    status = Path("/proc/self/status")
    found = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    return f"{int(found[1]) * 1024 / 1e6:,.0f} MB" if found else "not measured"


def run() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        for decimals, (negatives, positives) in write_files(Path(folder)).items():
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                auc, distinct, seconds, peak = process.submit(measure, folder, decimals).result()
            expected = Sweep.from_counts(np.arange(len(positives)), positives, negatives)
            np.testing.assert_allclose(auc, expected.auc, 0, 1e-12)
            rows = f"{FILES * ROWS_A_FILE:,}"
            yield rows, str(decimals), f"{distinct:,}", LIMIT, duration(seconds), peak

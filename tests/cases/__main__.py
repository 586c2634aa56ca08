"""Measure how fair the verdicts are, and print the tables of docs/cases.md.

uv run python -m tests.cases [CASE ...]    exits with 1 if a verdict is not fair enough
"""

import argparse
import sys
import time

import numpy as np
from threadpoolctl import threadpool_limits

from .study import CHEAT, DROPPED, ENTRANTS, HABIT, SOUND, TRAP

CASES = list(dict.fromkeys(entrant.case for entrant in ENTRANTS))
KINDS = [SOUND, TRAP, CHEAT, DROPPED, HABIT]
FIRST_SEED = 1000  # the worlds and the rules were settled on seeds below this


def is_fair(kind, passed, named):
    """`passed` and `named` are shares of the checks."""
    wanted = {SOUND: passed >= 0.95, TRAP: passed <= 0.05 and named >= 0.8, CHEAT: passed <= 0.05}
    return wanted.get(kind, True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=CASES, help=", ".join(CASES))
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--seeds", type=int, default=100, help="a habit gets a fifth as many")
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    options = parser.parse_args()
    if unknown := set(options.cases) - set(CASES):
        parser.error(f"there is no case {unknown.pop()}")

    unfair = 0
    print("| Case | Kind | Solution | Checks | Passed | Named | Misnamed | Worlds | Seconds |")
    print("|---|---|---|--:|--:|--:|--:|--:|--:|")
    for entrant in ENTRANTS:
        if entrant.case not in options.cases or entrant.kind not in options.kinds:
            continue
        checks = max(options.seeds // 5, 1) if entrant.kind == HABIT else options.seeds
        start = time.process_time()
        outcomes = [entrant.outcome(options.first_seed + n) for n in range(checks)]
        seconds = (time.process_time() - start) / checks
        passed, named, misnamed, worlds = np.sum(outcomes, axis=0)
        fair = is_fair(entrant.kind, passed / checks, named / checks)
        unfair += not fair
        cells = [entrant.case, entrant.kind, entrant.name + " (UNFAIR)" * (not fair), checks]
        cells += [passed, named if entrant.traps else "", misnamed]
        cells += [f"{worlds / checks:.0f}", f"{seconds:.1f}"]
        print("|", " | ".join(map(str, cells)), "|", flush=True)
    return min(unfair, 1)


if __name__ == "__main__":
    with threadpool_limits(1):
        sys.exit(main())

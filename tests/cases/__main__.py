"""Measure how fair the verdicts are, and print the tables of docs/cases.md.

uv run python -m tests.cases [CASE ...]    exits with 1 if a verdict is not fair enough
"""

import argparse
import sys

import numpy as np
from threadpoolctl import threadpool_limits

from .study import CHEAT, ENTRANTS, HABIT, HARMLESS, SOUND, TRAP, TUNED, WIDE, WORKED, examined

CASES = list(dict.fromkeys(entrant.case for entrant in ENTRANTS))
KINDS = [WORKED, SOUND, WIDE, TRAP, CHEAT, TUNED, HARMLESS, HABIT]
FIRST_SEED = 2200  # the worlds and the rules were settled on seeds below this


def is_fair(kind, passed, named):
    """`passed` and `named` are shares of the checks."""
    wanted = {
        WORKED: passed >= 0.99,
        SOUND: passed >= 0.95,
        WIDE: passed + named >= 0.8,
        TRAP: passed <= 0.05 and named >= 0.8,
        CHEAT: passed <= 0.05,
    }
    return wanted.get(kind, True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=CASES, help=", ".join(CASES))
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--seeds", type=int, default=100, help="some kinds get one in five")
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    options = parser.parse_args()
    if unknown := set(options.cases) - set(CASES):
        parser.error(f"there is no case {unknown.pop()}")

    seeds = range(options.first_seed, options.first_seed + options.seeds)
    unfair = 0
    print("| Case | Kind | Solution | Checks | Passed | Named | Misnamed | Worlds |")
    print("|---|---|---|--:|--:|--:|--:|--:|")
    for case in options.cases:
        entrants = [e for e in ENTRANTS if e.case == case and e.kind in options.kinds]
        for entrant, outcomes in zip(entrants, examined(entrants, seeds)):
            checks, (passed, named, misnamed, worlds) = len(outcomes), np.sum(outcomes, axis=0)
            fair = is_fair(entrant.kind, passed / checks, named / checks)
            unfair += not fair
            cells = [case, entrant.kind, entrant.name + " (UNFAIR)" * (not fair), checks, passed]
            cells += [named if entrant.traps else "", misnamed, f"{worlds / checks:.0f}"]
            print("|", " | ".join(map(str, cells)), "|", flush=True)
    return min(unfair, 1)


if __name__ == "__main__":
    with threadpool_limits(1):
        sys.exit(main())

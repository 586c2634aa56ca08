"""Exercises and quizzes for lesson 07, on choosing a threshold."""

from typing import Any

import numpy as np
from sklearn import metrics

from .. import datasets
from ..metrics.confusion import Confusion
from ..metrics.sweep import Sweep
from ..widgets.quiz import Quiz, question
from .checking import Trials, calculation, function
from .rankings import GRID, TIED, UNTIED, escapes_a_grid, has_ties
from .samples import fitted, scored_flights


def prediction() -> Quiz:
    return Quiz(
        question(
            "Being unprepared for a cancelled flight costs an airline 20 times as much as "
            "preparing for a flight that then leaves. One flight has a 10% chance of being "
            "cancelled. Which is cheaper, on average?",
            right=(
                "Preparing",
                "Doing nothing loses 20 one time in ten, which is 2 on average. Preparing loses 1 "
                "nine times in ten, which is 0.9. So it can be right to act on the less likely "
                "outcome.",
            ),
            wrong={
                "Doing nothing": "The flight will probably leave. But multiply each mistake's "
                "chance by its cost, and compare the two.",
                "It makes little difference": "There is a probability at which the two cost the "
                "same, but it is lower than 10%.",
            },
        )
    )


@calculation(
    hint="Flagging costs 10 × (1 − p) on average, and not flagging costs 90 × p. Where are they "
    "equal? For the cost, price the mistakes and divide by all the machines.",
    why="The threshold is 10 / (10 + 90). The mistakes cost 120 × 10 + 5 × 90 = 1,650, spread "
    "over 1,000 machines.",
    mistakes={
        "the two costs have changed places. A needless inspection is the false alarm.": lambda: {
            "threshold": 0.9,
            "cost": (120 * 90 + 5 * 10) / 1000,
        },
        "10/90 is the odds at the threshold. As a probability, divide by the sum of the costs.": (
            lambda: {"threshold": 10 / 90}
        ),
        "for honest probabilities, 0.5 is the threshold when both mistakes cost the "
        "same.": lambda: {"threshold": 0.5},
        "that is the total. Divide it by the 1,000 machines.": lambda: {"cost": 1650},
        "that is the threshold. For the cost, price the mistakes.": lambda: {"cost": 0.1},
    },
    rounded=[lambda r: {"threshold": (odds := r(10 / 90)) / (1 + odds)}],
)
def by_hand() -> dict[str, Any]:
    return {"threshold": 10 / (10 + 90), "cost": (120 * 10 + 5 * 90) / 1000}


def _costs(y_true: np.ndarray, y_score: np.ndarray, fp_cost: float, fn_cost: float) -> Any:
    counts = Sweep.from_counts(y_score, y_true, 1 - y_true).confusion
    return fp_cost * counts.fp + fn_cost * counts.fn


def _is_cheapest(threshold: float, y_true: np.ndarray, y_score: np.ndarray, *costs: float) -> bool:
    """With `>=` or with `>`, and whether or not flagging nothing was tried."""
    totals, distinct = _costs(y_true, y_score, *costs), np.unique(y_score)
    here = totals[[np.sum(distinct >= threshold), np.sum(distinct > threshold)]]
    return here.min() <= max(totals[1:].min(), totals[:-1].min())


@function(
    hint="Try each distinct score as the threshold, and also `np.inf`, which flags nothing. Keep "
    "the smallest total.",
    why="Only the scores themselves need trying, because nothing changes between two of them.",
    trials=Trials(
        [(*ranking, *costs) for ranking in UNTIED + TIED for costs in [(1, 5), (3, 1)]],
        only_when={
            "It works until scores tie, so it seems to walk through ties one at a time. No "
            "threshold can flag one case and spare another with the same score.": has_ties,
            GRID: escapes_a_grid,
        },
        looks_like={
            "That is the cheapest threshold. Return what the mistakes cost there.": _is_cheapest
        },
    ),
    mistakes={
        "The two costs have changed places. `fp_cost` is for a negative that is flagged.": (
            lambda *case: _costs(case[0], case[1], fp_cost=case[3], fn_cost=case[2]).min()
        ),
        "Sometimes it is cheapest to flag nothing. Try a threshold above every score too.": (
            lambda *case: _costs(*case)[1:].min()
        ),
        "Flagging everything is never tried. If you used `>`, use `>=`.": (
            lambda *case: _costs(*case)[:-1].min()
        ),
        "That is the cost for each case. Return the total.": (
            lambda y, *rest: _costs(y, *rest).min() / len(y)
        ),
    },
)
def least_cost(y_true: np.ndarray, y_score: np.ndarray, fp_cost: float, fn_cost: float) -> float:
    totals = []
    for threshold in [np.inf, *np.unique(y_score)]:
        flagged = y_score >= threshold
        fp, fn = (flagged & (y_true == 0)).sum(), (~flagged & (y_true == 1)).sum()
        totals.append(fp_cost * fp + fn_cost * fn)
    return min(totals)


def _two_sets(seed: int, floor: float) -> tuple[Any, ...]:
    model, X, y = fitted(seed)
    p = model.predict_proba(X)[:, 1].round(2)
    return y[:50], p[:50], y[50:], p[50:], floor


def _floor(
    chosen_on: tuple[Any, Any], told_on: tuple[Any, Any], floor: float, flag: Any = np.greater_equal
) -> tuple[float, float]:
    sweep = Sweep.from_scores(*chosen_on)
    threshold = sweep.thresholds[sweep.confusion.recall >= floor][0]
    return threshold, Confusion.from_predictions(told_on[0], flag(told_on[1], threshold)).precision


def _as_recall(
    y_val: Any, p_val: Any, y_test: Any, p_test: Any, floor: float
) -> tuple[float, float]:
    threshold, _ = _floor((y_val, p_val), (y_test, p_test), floor)
    return threshold, Sweep.from_scores(y_test, p_test).at(threshold).recall


def _with_some_dropped(y_val: Any, p_val: Any, y_test: Any, p_test: Any, floor: float) -> tuple:
    _, recall, thresholds = metrics.roc_curve(y_val, p_val)
    threshold = thresholds[recall >= floor][0]
    return threshold, metrics.precision_score(y_test, p_test >= threshold)


@function(
    hint="`fpr, recall, thresholds = roc_curve(...)`, and then `thresholds[recall >= floor]` "
    "lists those that keep the floor. Which set chooses, and which reports?",
    why="The validation set chose the threshold, so the test set's precision is a fair one. The "
    "test set's recall may well fall below the floor, so leave yourself some room.",
    trials=Trials(
        lambda: [
            _two_sets(seed, floor) for seed, floor in [(0, 0.8), (1, 0.6), (2, 0.5), (3, 0.9)]
        ],
        names=("threshold", "precision"),
    ),
    mistakes={
        "You chose the threshold on the test set, which then can't give a fair figure. Choose on "
        "the validation set.": lambda y, p, y_test, p_test, floor: _floor(
            (y_test, p_test), (y_test, p_test), floor
        ),
        "That is the precision on the rows that chose the "
        "threshold. Report it on the test set.": lambda y, p, y_test, p_test, floor: _floor(
            (y, p), (y, p), floor
        ),
        "You used `>`. `roc_curve` flags a score that is exactly at "
        "the threshold, so use `>=`.": lambda y, p, y_test, p_test, floor: _floor(
            (y, p), (y_test, p_test), floor, np.greater
        ),
        "A higher threshold also keeps the floor. `roc_curve` leaves some out, unless you pass "
        "`drop_intermediate=False`.": _with_some_dropped,
        "Your second number is the recall. Check the function, and that the true labels come "
        "first.": _as_recall,
        "That is the lowest threshold, which flags everything. Of those that keep the floor, take "
        "the highest.": lambda y, p, y_test, p_test, floor: (
            p.min(),
            y_test[p_test >= p.min()].mean(),
        ),
    },
)
def keep_the_floor(
    y_val: np.ndarray, p_val: np.ndarray, y_test: np.ndarray, p_test: np.ndarray, floor: float
) -> tuple:
    from sklearn.metrics import precision_score, roc_curve

    _, recall, thresholds = roc_curve(y_val, p_val, drop_intermediate=False)
    threshold = thresholds[recall >= floor][0]
    return threshold, precision_score(y_test, p_test >= threshold)


def _flight_cost(threshold: float, first_month: int, last_month: int) -> float:
    rows = scored_flights()
    rows = rows[rows.date.dt.month.between(first_month, last_month)]
    counts = Confusion.from_predictions(rows.cancelled, rows.p >= threshold)
    return (counts.fp + 20 * counts.fn) / counts.total


@calculation(
    hint="`(summer.p >= threshold).mean()` is the share that a threshold flags. Compare the costs "
    "of those that keep to the limit, and only then look at `autumn`.",
    why="The threshold 0.05 is the cheapest, but it flags more than 10% of the summer's flights. "
    "The autumn played no part in the choice, so its cost has no selection bias.",
    mistakes={
        "the threshold 0.05 is the cheapest, but it flags more flights than the airline can "
        "prepare "
        "for.": lambda: {"threshold": 0.05, "cost": _flight_cost(0.05, 10, 12)},
        "the threshold 0.2 keeps to the limit, but a cheaper one does too.": lambda: {
            "threshold": 0.2,
            "cost": _flight_cost(0.2, 10, 12),
        },
        "that is the cost in the months that chose the threshold. Report it on `autumn`.": lambda: {
            "cost": _flight_cost(0.1, 7, 9)
        },
        "that is the cost in all six months, of which three chose the threshold.": lambda: {
            "cost": _flight_cost(0.1, 7, 12)
        },
    },
)
def decide_for_the_airline() -> dict[str, Any]:
    from sklearn.ensemble import HistGradientBoostingClassifier

    flights = datasets.flights()
    train, test = flights[flights.date < "2013-07-01"], flights[flights.date >= "2013-07-01"]
    features = flights.loc[:, "hour":"visibility"].columns
    model = HistGradientBoostingClassifier(random_state=0).fit(train[features], train.cancelled)
    test = test.assign(p=model.predict_proba(test[features])[:, 1])
    summer, autumn = test[test.date < "2013-10-01"], test[test.date >= "2013-10-01"]

    allowed = [t for t in [0.05, 0.1, 0.2] if (summer.p >= t).mean() <= 0.1]
    costs = [np.where(summer.cancelled, 20 * (summer.p < t), summer.p >= t).mean() for t in allowed]
    threshold = allowed[np.argmin(costs)]
    flagged = autumn.p >= threshold
    return {
        "threshold": threshold,
        "cost": np.where(autumn.cancelled, 20 * ~flagged, flagged).mean(),
    }


def quiz() -> Quiz:
    return Quiz(
        question(
            "Misses have just become twice as costly. The model is the same. If anything changes, "
            "what should it be?",
            right=(
                "Lower the threshold",
                "More false alarms are now worth it to avoid one miss. You move along the same "
                "curve, and nothing needs refitting.",
            ),
            wrong={
                "Raise the threshold": "That flags fewer cases, and so makes more of the mistake "
                "that has just become more costly.",
                "Refit for a higher AUC": "The AUC describes the thresholds on offer, whatever the "
                "costs. The costs decide which of them to take.",
            },
        ),
        question(
            "You pick the threshold with the best F1 on 100 cases, and it scores 0.71 there. What "
            "do you expect on new cases?",
            right=(
                "Probably less than 0.71",
                "The winner among many thresholds won partly by chance, and new cases won't repeat "
                "that. This is selection bias.",
            ),
            wrong={
                "About 0.71 again": "The model never trained on those cases, but the "
                "threshold did. Choosing it is a kind of fitting too.",
                "Probably more than 0.71": "The gain from tuning is "
                "already in the 0.71, together with some selection bias.",
            },
        ),
        question(
            "Everyone faces the same threshold. Will two groups have the same false positive rate?",
            right=(
                "Yes, if their negatives score alike",
                "The FPR depends only on the threshold and the negatives' scores. If one group's "
                "tend to be higher, more of them cross the line.",
            ),
            wrong={
                "They always will": "One threshold treats equal scores "
                "alike. The groups can still have different scores.",
                "Only if the group isn't one of the features": "The groups can differ in other "
                "features too. In this lesson most of the gap stays when age is left out.",
            },
        ),
    )

"""The case with a real future: its tables, its verdicts and its controls."""

from functools import partial

import numpy as np
import pandas as pd
import pytest

from lessonlib import InputError, datasets
from lessonlib.exercises import lesson14
from lessonlib.exercises.cases import controls, real_case
from lessonlib.exercises.cases.flights import LATE_COLUMNS, newark
from tests.cases import forecasters
from tests.slow import slow_except

case = lesson14.flights


def by_distance(table):
    return table.groupby("week").distance.rank(method="first", pct=True) <= 0.05


def test_history_leaks_and_incoming_does_not():
    history, incoming = case.data()
    assert [*history.week.unique(), *incoming.week.unique()] == list(range(1, 53))
    assert (history.date.max(), incoming.date.min()) == tuple(
        pd.to_datetime(["2013-06-30", "2013-07-01"])
    )
    assert list(incoming) == list(history.columns.drop("cancelled"))
    assert incoming[LATE_COLUMNS].isna().all(axis=None)
    assert history.dep_delay.isna().equals(history.cancelled == 1)
    assert history.cancelled[history.tailnum.isna()].mean() == 1
    assert set(history.carrier) != set(datasets.flights().carrier)  # another airport


def test_the_order_of_the_rows_tells_nothing():
    flights = newark()
    place = flights.groupby(["date", "hour"]).flight_id.rank(pct=True)
    assert place[flights.cancelled == 1].mean() == pytest.approx(place.mean(), abs=0.05)


def test_changing_the_tables_changes_no_later_copy():
    history, _ = case.data()
    history["cancelled"] = 0
    assert case.data()[0].cancelled.any()


SOUND = [{"split": split} for split in list(forecasters.SPLITS)[:6]]
SOUND += [{"promise": "normal"}, {"model": "boosting"}, {"model": "forest"}]
SOUND += [{"model": "boosting", "split": "TimeSeriesSplit"}]


@pytest.mark.slow
@pytest.mark.parametrize("options", SOUND, ids=str)
def test_a_backtest_passes(options):
    verdict = case.check(partial(forecasters.flights, **options))
    assert verdict.status == "right" and real_case.ONLY_ONCE in verdict.message


SPLIT, MEAN = controls.RANDOM_SPLIT, controls.INTERVAL_FOR_A_MEAN
FAULTS = [
    ({"split": "a random quarter", "promise": "rows"}, (SPLIT, MEAN)),
    *(
        ({"split": split, "model": model}, (SPLIT,))
        for split in ["a random quarter", "random folds", "none"]
        for model in ["linear", "boosting"]
    ),
    *(({"promise": promise}, (MEAN,)) for promise in ["mean", "rows"]),
    *(({"leak": column}, (controls.LEAKAGE,)) for column in LATE_COLUMNS),
    ({"leak": "tailnum", "model": "boosting"}, (controls.LEAKAGE,)),
]


@pytest.mark.parametrize("fault", slow_except(FAULTS[:1], FAULTS), ids=lambda fault: str(fault[0]))
def test_a_fault_fails_and_is_named_alone(fault):
    options, messages = fault
    verdict = case.check(partial(forecasters.flights, **options))
    assert (verdict.status, verdict._mistakes) == ("wrong", messages)


@pytest.mark.slow
def test_the_verdict_counts_the_real_weeks():
    history, incoming = case.data()
    decision, (low, high) = case._solve(history, incoming)
    flagged = newark().set_index("flight_id").loc[incoming.flight_id[decision]]
    weeks = [np.mean(rows.cancelled) for _, rows in flagged.groupby("week")]
    held = sum(low <= week <= high for week in weeks)
    verdict = case.check(case._solve)
    assert verdict.status == "right" and f"held in {held} of the 26 real" in verdict.message
    assert f'alt="The promise held in {held} of 26 real weeks"' in verdict._body()


def test_a_range_that_was_fitted_to_the_future_fails():
    verdict = case.check(lambda history, incoming: (by_distance(incoming), (0, 0.3)))
    assert "✓ Your range" in verdict.message and verdict._mistakes == (controls.NOT_MEASURED,)


@pytest.mark.slow
@pytest.mark.parametrize("margin", [0.2, 0.3, 0.4])
def test_a_range_around_the_prevalence_fails(margin):
    def solve(history, incoming):
        middle = history.cancelled.mean()
        return forecasters.flights(history, incoming)[0], (max(middle - margin, 0), middle + margin)

    assert case.check(solve)._mistakes == (controls.NOT_MEASURED,)


@pytest.mark.slow
def test_a_problem_on_a_control_is_said_to_be_there():
    def solve(history, incoming):
        return by_distance(incoming)[incoming.dep_delay.isna()], (0, 0.3)  # drops rows on a copy

    assert case.check(solve).message.startswith(real_case.STOPPED_ON_A_CONTROL)


@pytest.mark.slow
def test_a_leak_is_named_when_it_stops_the_function():
    def solve(history, incoming):
        known = incoming.dep_delay.dropna()
        return incoming.index.isin(known.index[known >= np.quantile(known.iloc[[0]], 1)]), (0, 1)

    assert case.check(solve)._mistakes == (controls.LEAKAGE,)


@pytest.mark.slow
def test_one_threshold_for_all_weeks_is_told_of_the_budget():
    verdict = case.check(lambda h, i: (i.humidity > i.humidity.quantile(0.95), (0, 0.3)))
    assert verdict.status == "wrong" and "Rank the flights within each week" in verdict.message


def test_a_rehearsal_shows_nothing_of_the_future():
    seen = []

    def solve(history, incoming):
        seen.extend([history.week.max(), incoming.week.max()])
        return by_distance(incoming), (0, 0.3)

    assert "of 8 real weeks" in case.rehearse(solve).get_title() and seen == [18, 26]
    with pytest.raises(InputError, match="budget"):
        case.rehearse(lambda history, incoming: (incoming.hour > 0, (0, 0.3)))

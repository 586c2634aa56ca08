"""Controls for `flights`: altered copies of the real tables, in which the right answer is known.

One future is too little evidence to tell a sound method from one that happened to fit it.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy.special import expit

from ...common.language import N_
from .flights import LATE_COLUMNS, divided, newark
from .trial import Solve, run_in
from .world import Simulator, World, evenly_spread

LEAKAGE = N_(
    "Leakage from the future: your model leans on a column that is filled in after the flight has "
    "left. When we filled in such columns for half of `incoming`, your flags followed them. "
    "Compare the empty cells of the two tables, and ask of each column when it becomes known. "
    "Reread lesson 11, on leakage."
)
RANDOM_SPLIT = N_(
    "A random split of the rows, or no split: your test holds flights from days that the model was "
    "trained on. We put a few storms into `history` that could not be foreseen from any other day, "
    "and your promise counted on finding them. In use, every day is new. Train on earlier weeks, "
    "and test on later ones. Reread lesson 11, on splitting by time."
)
INTERVAL_FOR_A_MEAN = N_(
    "An interval for a mean, where the client needs a range for one week. We made the precision "
    "differ a great deal from week to week, and your range was far narrower than that. Work out "
    "the precision of each test week by itself, and give the range that holds 80% of those weeks. "
    "Reread this lesson, on the range for one week."
)
NOT_MEASURED = N_(
    "Your range doesn't come from a test of your flags. We made the cancellations far more common "
    "and easier to foresee, and your range did not follow the precision that your flags then had. "
    "Work out the range inside `solve`, from a backtest on `history`."
)

# For each storm: its day, the one column that marks it, and that column's value on the day.
STORMS = {
    "2013-02-20": ("temperature", 900),
    "2013-03-12": ("humidity", -1500),
    "2013-03-27": ("wind_speed", 400),
    "2013-04-18": ("precipitation", 4),
    "2013-05-09": ("pressure", 1500),
    "2013-05-29": ("visibility", 150),
    "2013-06-19": ("distance", 40_000),
}
# For each column, the quantile that it is set to on a day of bad weather.
BAD_DAY = dict.fromkeys(["humidity", "wind_speed", "precipitation"], 0.999)
BAD_DAY |= dict.fromkeys(["temperature", "pressure", "visibility", "distance"], 0.001)


def faults(simulator: Simulator, solve: Solve, progress: Callable[[bool], None]) -> list[str]:
    """Run `solve` on each control, and return a message, in English, for each fault that shows.

    An error in `solve` is passed on, since the method can't be judged without both runs.
    """
    stormy = run_in(_with_late_columns_filled(divided(_with_storms())), simulator, solve)
    progress(True)
    is_filled = stormy.world.incoming.dep_delay.notna().to_numpy()
    if stormy.decision.any() and abs(is_filled[stormy.decision].mean() - 0.5) > 0.08:
        return [LEAKAGE]  # a leak spoils the promise in the other control too

    # Precisions spread evenly from 0.3 to 0.9 need a range of 0.36 to 0.84: 0.8 times their mean.
    uneven = run_in(divided(_with_uneven_weeks()), simulator, solve)
    progress(True)
    if abs(uneven.middle - uneven.happened) > 0.2 or uneven.width > 0.8:
        return [NOT_MEASURED]
    signs = {
        RANDOM_SPLIT: stormy.high > 0.55 or stormy.middle > 0.24,
        INTERVAL_FOR_A_MEAN: uneven.width < 0.5 * uneven.happened,
    }
    return [message for message, shows in signs.items() if shows]


def _with_storms() -> pd.DataFrame:
    """Cancel every flight on seven days, each of which is marked by its own extreme column.

    On ordinary days, that column points a little the other way. So a model finds a storm only if
    it was trained on flights of that very day. Otherwise no week's precision is much above 0.1.
    """
    rng, flights = np.random.default_rng(0), newark().copy()
    log_odds = np.full(len(flights), -4.0)
    for day, (column, extreme) in STORMS.items():
        low, high = flights[column].quantile([0.001, 0.999])
        place = rng.random(len(flights))
        flights[column] = np.where(flights.date == day, extreme, low + place * (high - low))
        log_odds -= np.sign(extreme) * (place - 0.5)
    is_storm = flights.date.isin(pd.to_datetime(list(STORMS)))
    return _cancel(flights, is_storm | (rng.random(len(flights)) < expit(log_odds)))


def _with_uneven_weeks() -> pd.DataFrame:
    """Give two days of each week extreme values, and cancel flights on those days alone.

    Any model finds those days, so its precision is far above the prevalence. It is the rate of
    cancellation on those days, which differs by week.
    """
    flights = newark().copy()
    is_bad_day = flights.weekday.isin([1, 4])
    for column, share in BAD_DAY.items():
        flights[column] = np.where(is_bad_day, flights[column].quantile(share), flights[column])
    rate = is_bad_day * (0.3 + 0.6 * evenly_spread(0, flights.week))
    return _cancel(flights, np.random.default_rng(0).random(len(flights)) < rate)


def _cancel(flights: pd.DataFrame, cancelled: pd.Series) -> pd.DataFrame:
    """Give the flights new outcomes. As in life, a cancelled flight's late columns are empty."""
    late = flights[LATE_COLUMNS].ffill().mask(cancelled, axis=0)
    return flights.assign(**late, cancelled=cancelled.astype(int))


def _with_late_columns_filled(world: World) -> World:
    """Copy the late columns of past flights into every other row of `incoming`."""
    rows = world.incoming.index[::2]
    past = world.history[LATE_COLUMNS].dropna().sample(len(rows), replace=True, random_state=0)
    return World(world.history, world.incoming.assign(**past.set_index(rows)), world.truth)

"""Newark's flights in 2013, which are real. The traps: late columns, a random split, and a mean."""

import math
from functools import cache

import numpy as np
import pandas as pd

from ...common.files import DATA
from ...common.language import N_, tr
from .brief import Brief
from .returned import WrongShape
from .story import Story
from .world import World

BRIEF = Brief(
    client=N_("From the passenger services manager at Newark airport"),
    letter=(
        N_(
            "When a flight is cancelled, its passengers queue for hours to be booked on another. "
            "We can prepare those bookings in advance, but we have staff for only 5% of each "
            "week's flights. Please tell me which flights to prepare for. In this trial you may "
            "use the weather that was observed, as if it were a perfect forecast for the week."
        ),
        N_(
            "Every Monday I report what share of last week's prepared flights were really "
            "cancelled. My director judges us on that figure, one week at a time, and wants to "
            "know what to expect. Give me a range that it will stay within in eight weeks of ten."
        ),
    ),
    tables=N_(
        "`history` has every flight that was due to leave Newark in weeks 1 to 26 of 2013, as "
        "recorded afterwards. `incoming` has those of weeks 27 to 52, as they look before they are "
        "due to leave. It has every column but `cancelled`."
    ),
    columns={
        "flight_id": N_("Our reference."),
        "week": N_("The week of the year. A week runs from Monday to Sunday."),
        "date": N_("The day on which the flight was due to leave."),
        "tailnum": N_("The registration of the aircraft, from the airline's report on the flight."),
        "hour": N_("The hour in which it was due to leave."),
        "weekday": N_("0 for Monday, up to 6 for Sunday."),
        "carrier": N_("The airline."),
        "distance": N_("In miles."),
        "temperature … visibility": N_(
            "The weather in that hour, in the same units as in `datasets.flights`. Some of it is "
            "missing."
        ),
        "dep_delay": N_("The minutes by which it left late."),
        "air_time": N_("The minutes that it spent in the air."),
        "cancelled": N_("1 if the flight never left."),
    },
    decision=N_(
        "`decision` has True or False for each row of `incoming`: True to prepare for it. Flag 5% "
        "of the flights in each week."
    ),
    promise=N_(
        "`low` and `high` are the ends of a range, from 0 to 1, for the share of one week's "
        "flagged flights that are cancelled. That is the week's precision."
    ),
    enough=N_(
        "Your flags must find 15% of the cancellations, which is three times as many as guessing "
        "would. Your range may be at most 0.45 wide. Aim for eight weeks of ten. The weeks are "
        "few, so a range that holds in half of them will pass, provided that it comes from a fair "
        "test of your flags."
    ),
    how_it_is_checked=N_(
        "The flights and their outcomes are real. The client and the budget are ours. This future "
        "happened only once, so every check shows you the same weeks. If you change your answer to "
        "fit them, they become training data, and a pass no longer says anything about other "
        "weeks. So finish your answer on `history` first. The check also runs your function on "
        "altered copies of the tables, and `rehearse` gives it fewer weeks. So take the week "
        "numbers from the tables."
    ),
)

BUDGET = 0.05
LATE_COLUMNS = ["tailnum", "dep_delay", "air_time"]


@cache
def newark() -> pd.DataFrame:
    """Every flight of the year's 52 weeks. 30 and 31 December belong to a week of the next year."""
    table = pd.read_csv(DATA / "flights_newark.csv.xz", parse_dates=["date"])
    table = table[table.date < "2013-12-30"]
    table.insert(0, "week", table.date.dt.isocalendar().week.astype(int))
    table.insert(0, "flight_id", 100_001 + table.index)
    return table[[*table.columns.drop("cancelled"), "cancelled"]]


def divided(flights: pd.DataFrame, last_known_week: int = 26) -> World:
    """Divide flights into a past, and a future in which the late columns are still empty."""
    is_known = flights.week <= last_known_week
    future = flights[~is_known].reset_index(drop=True)
    future.loc[:, LATE_COLUMNS] = np.nan
    return World(flights[is_known].copy(), future.drop(columns="cancelled"), future.cancelled)


def weekly_precision(world: World, decision: np.ndarray) -> pd.Series:
    return world.truth[decision].groupby(world.incoming.week).mean()


def check_the_budget(world: World, decision: np.ndarray) -> None:
    """Refuse flags that are not 5% of each week. Rounding and tied scores may move that a tenth."""
    weeks = pd.Series(decision).groupby(world.incoming.week).agg(["sum", "size"])
    for week, (count, size) in weeks.iterrows():
        if not math.isclose(count, BUDGET * size, rel_tol=0.1):
            raise WrongShape(
                tr(
                    "In week {week} you flagged {count} of the {size} flights, but the budget is "
                    "{budget}. One threshold can't keep to it in every week. Rank the flights "
                    "within each week, and flag the riskiest 5%.",
                    week=week,
                    count=f"{count:,}",
                    size=f"{size:,}",
                    budget=round(BUDGET * size),
                )
            )


class Flights(Story):
    """The one real world. real_case.py judges an answer in it, by these limits."""

    name, brief, widest = "flights", BRIEF, 0.45
    quantity = N_("Share of flagged flights cancelled")
    least_recall, least_held = 0.15, 0.5

    def world(self, rng: np.random.Generator, signal: float) -> World:
        return divided(newark())

    def happened(self, world: World, decision: np.ndarray) -> float:
        return float(weekly_precision(world, decision).mean())

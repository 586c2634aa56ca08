"""Used batteries. This case has no hint and no worked solution."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ...common.language import N_
from .brief import Brief
from .clusters import counts_rows, new_clusters, repeated_measurements
from .costs import CostStory, counts_so_far, late_counts, promised_share
from .trial import Trial
from .world import World, on_a_log_scale

BRIEF = Brief(
    client=N_("From the owner of a workshop that resells e-bike batteries"),
    letter=(
        N_(
            "We buy used battery packs, test them, and sell them with a year's guarantee. A pack "
            "that fails in that year costs us 900 dollars. We can prevent that by rebuilding a "
            "pack before we sell it, which costs 12 dollars whether it needed it or not. So far we "
            "have rebuilt none."
        ),
        N_(
            "The old test records were on paper. We had them typed into a file for every pack that "
            "failed under guarantee, and for one in 10 of the others, picked at random. In those "
            "days we ran the test several times on each pack. Now there is time for only one run."
        ),
        N_(
            "Which of the packs in our store should we rebuild? I also have to set a price, so "
            "what will rebuilds and failures together cost me, on average, for each pack I sell?"
        ),
    ),
    tables=N_(
        "`history` has a row for each run of the test on those packs, whose guarantees have all "
        "ended. `incoming` has a row for each pack in the store. It has every column but "
        "`failed`."
    ),
    columns={
        "pack_id": N_("The pack's serial number."),
        "run": N_("1 for the pack's first run, 2 for the second, and so on."),
        "maker": N_("Who made the pack."),
        "capacity_wh": N_("The energy that it gave in the run, in watt-hours."),
        "resistance_mohm": N_("Its internal resistance, in milliohms."),
        "warming_c": N_(
            "How much it warmed in the run, in degrees. Empty if the thermometer came loose."
        ),
        "imbalance_mv": N_("The gap between its strongest and weakest cells, in millivolts."),
        "charge_minutes": N_("How long it took to charge."),
        "tickets": N_("Entries under this serial number in our customer service system."),
        "failed": N_("1 if the pack failed under guarantee."),
    },
    decision=N_("`decision` has True or False for each row of `incoming`: True to rebuild."),
    promise=N_(
        "`low` and `high` are the ends of a 95% interval for the mean cost of rebuilds and "
        "failures, in dollars for each pack in `incoming`, rebuilt or not."
    ),
    enough=N_(
        "We compare your decision with the cheaper of rebuilding every pack and rebuilding none. "
        "Yours must save at least 70% as much as the best possible model would. Your promise must "
        "hold. On average, it may be at most 2.40 dollars wide, and its middle must be within 0.50 "
        "dollars of the outcome."
    ),
)
REPEATED_PACKS = N_(
    "Several rows for each pack: your promise takes every row for fresh evidence. We ran your "
    "function again with one row for each pack. That removes little information, yet your promise "
    "became far wider or far less hopeful. Split by pack, and count packs in the interval. Reread "
    "lesson 11, on leakage, and lesson 12, on clusters."
)
NEEDED_REBUILDS = N_(
    "Your promise leaves out the rebuilds that were needed. We tried a world in which every worn "
    "pack is obvious, so that no decision is wrong, and you promised almost no cost. But every "
    "rebuild costs 12 dollars, and not only the false alarms. Work out the cost of each pack from "
    "the brief, and put an interval on its mean. Reread lesson 07, on costs."
)

PACKS = 8000  # enough that a test on a fifth of them gives a promise within the limit
MAKERS = np.array(["north", "east", "south"], object)
READINGS = ["capacity_wh", "resistance_mohm", "warming_c", "imbalance_mv", "charge_minutes"]
MEANS, SPREADS = np.array([430, 150, 12, 40, 240]), np.array([30, 20, 2, 8, 15])


class Final(CostStory):
    name, brief, widest, most_bias = "final", BRIEF, 2.4, 0.5
    quantity = N_("Cost for each pack, in dollars")
    miss, false_alarm, hit, one_in, late_column = 900, 12, 12, 10, "tickets"
    least_saving = 0.7

    def world(
        self,
        rng: np.random.Generator,
        signal: float,
        late: str = "tells",
        one_row_each: bool = False,
        obvious: bool = False,
    ) -> World:
        """Make a world. With `obvious`, the readings show exactly which packs will fail."""
        rate = on_a_log_scale(rng, 0.05, 0.13)  # well above the break-even risk of 0.013
        sizes = (10 if obvious else 0.8 + 1.1 * signal) * rng.permutation([1.5, 1.1, 0.8, 0])
        shifts = np.insert(sizes, 2, 0) * [-1, 1, 1, 1, 1]  # warming tells nothing

        # Most packs that fail were worn. A few others fail suddenly, with no sign in the test.
        sudden = 0.011 * min(1, 3 * signal) * rng.random() ** 2 * (not obvious)
        kinds = np.array([rate, (1 - rate) * sudden, (1 - rate) * (1 - sudden) / self.one_in])
        kind = rng.choice(["worn", "sudden", "sound"], PACKS, p=kinds / kinds.sum())
        failed = kind != "sound"
        makers, tickets = rng.choice(MAKERS, PACKS), late_counts(rng, failed, late)
        pack, run, x = repeated_measurements(rng, kind == "worn", shifts, one_row_each)
        history = _table(rng, 10_001 + pack, run, makers[pack], x, tickets[pack])

        rows = int(rng.integers(19_900, 20_100))
        x, worn = new_clusters(rng, rows, rate, shifts)
        risk = worn + (1 - worn) * sudden
        makers, tickets = rng.choice(MAKERS, rows), counts_so_far(rng, rows, late)
        incoming = _table(rng, 20_001 + np.arange(rows), np.ones(rows, int), makers, x, tickets)
        return World(history.assign(failed=failed[pack].astype(int)), incoming, pd.Series(risk))

    def traps(self, trial: Trial) -> Iterator[str]:
        yield from self.leakage(trial)
        if promised_share(trial.twins(1, late="noise", one_row_each=True, obvious=True)) < 0.3:
            yield NEEDED_REBUILDS
            return  # a promise that is too low would look like the other traps
        single = trial.twins(4, late="noise", one_row_each=True)
        yield from self.common_traps(single)
        repeated = trial.twins(4, late="noise")
        flatters = promised_share(repeated) < 0.75 * min(promised_share(single), 1)
        if flatters or counts_rows(repeated, single):
            yield REPEATED_PACKS


def _table(
    rng: np.random.Generator,
    ids: np.ndarray,
    run: np.ndarray,
    maker: np.ndarray,
    x: np.ndarray,
    tickets: np.ndarray,
) -> pd.DataFrame:
    readings = dict(zip(READINGS, (MEANS + SPREADS * x).round(1).T))
    readings["warming_c"][rng.random(len(x)) < 0.05] = np.nan
    return pd.DataFrame(
        {"pack_id": ids, "run": run, "maker": maker, **readings, "tickets": tickets}
    )

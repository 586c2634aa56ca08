"""A card issuer's payments. The traps: a late column, drift, undersampling and unequal costs."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ...common.language import N_
from .brief import Brief
from .costs import CostStory, counts_so_far, late_counts, promised_share
from .trial import Trial
from .world import World, on_a_log_scale

BRIEF = Brief(
    client=N_("From the head of risk at a card issuer"),
    letter=(
        N_(
            "We need a model that decides, at the moment of each payment, whether to stop it until "
            "the cardholder confirms it. A fraud that we let through costs us 500 dollars, "
            "whatever its amount. A good payment that we stop costs us 5 dollars in goodwill. The "
            "right decisions cost nothing."
        ),
        N_(
            "I attach last year's payments. The full file was too big to send, so our engineer "
            "kept every fraud, and one in 20 of the others, picked at random. It was an unusual "
            "year: our phone app opened on 1 June, and the fraud team has had much more work since "
            "then."
        ),
        N_(
            "Tell me which of January's payments to stop. And I have a budget to write, so tell me "
            "what the mistakes will cost us, on average, for each payment that is made."
        ),
    ),
    tables=N_(
        "`history` is that file, as exported today. `incoming` is a random sample of January's "
        "payments, each as it looks when it reaches us. It has every column but `fraud`."
    ),
    columns={
        "payment_id": N_("Our reference."),
        "date": N_("The day of the payment."),
        "amount": N_("In dollars."),
        "shop": N_("The kind of shop."),
        "distance_km": N_("From the cardholder's home. Empty if the location wasn't sent."),
        "new_device": N_("1 if we had not seen the card on this phone or terminal before."),
        "payments_before": N_("Payments with this card in the 24 hours before this one."),
        "helpline_calls": N_("Calls to our helpline in which this payment was mentioned."),
        "past_disputes": N_("Disputes on this card that were closed before this payment."),
        "network_score": N_("The card network's own risk score, which comes with the payment."),
        "fraud": N_(
            "1 if the payment turned out to be a fraud. Every investigation has now ended."
        ),
    },
    decision=N_("`decision` has True or False for each row of `incoming`: True to stop it."),
    promise=N_(
        "`low` and `high` are the ends of a 95% interval for the mean cost of your decisions, in "
        "dollars for each payment in `incoming`, stopped or not."
    ),
    enough=N_(
        "We compare your decision with the cheaper of stopping every payment and stopping none. "
        "Yours must save at least 80% as much as the best possible model would. Your promise must "
        "hold. On average, it may be at most 0.24 dollars wide, and its middle must be within 0.05 "
        "dollars of the outcome."
    ),
)
DRIFT_PROMISE = N_(
    "Drift: your promise rests partly on the early months, and fraud has changed since. When we "
    "ran your function on a year with no such change, it promised a higher cost. Look at the "
    "months one by one, and test only on those since the change. Reread lesson 12, on drift, and "
    "lesson 11, on splitting by time."
)
DRIFT_DECISION = N_(
    "Drift: your function does well in a world where fraud never changes, but here it has changed. "
    "Look at the months one by one, and let the later ones shape the model and its threshold. "
    "Reread lesson 12, on drift."
)

SHOPS = np.array(["groceries", "fuel", "clothes", "electronics", "travel"])
APP_OPENS = 151  # days into the year
PAYMENTS_A_DAY = 1500

# A kind of payment: the means of its amount, distance, new device, payments before, past disputes
# and network score, and then its share of each kind of shop.
GOOD = np.array([60, 15, 0.10, 1.5, 0.10, 40, 0.34, 0.2, 0.2, 0.13, 0.13])
EARLY_GOOD = np.array([60, 15, 0.04, 1.1, 0.10, 37, 0.34, 0.2, 0.2, 0.13, 0.13])
EARLY_FRAUD = np.array([130, 50, 0.25, 2.0, 0.25, 56, 0.2, 0.2, 0.2, 0.2, 0.2])
LATE_FRAUD = np.array([80, 19, 0.50, 3.2, 0.20, 54, 0.2, 0.2, 0.2, 0.2, 0.2])


class Fraud(CostStory):
    name, brief, widest, most_bias = "fraud", BRIEF, 0.24, 0.05
    quantity = N_("Cost for each payment, in dollars")
    miss, false_alarm, hit, one_in, late_column = 500, 5, 0, 20, "helpline_calls"

    def world(
        self, rng: np.random.Generator, signal: float, late: str = "tells", drifts: bool = True
    ) -> World:
        rate = on_a_log_scale(rng, 0.0008, 0.004)  # well below the break-even risk of 0.0099
        strength = (0.7 + 0.9 * signal) * rng.uniform(0.8, 1.2, len(GOOD))
        thieves = GOOD + strength * (LATE_FRAUD - GOOD)
        thieves[6:] = 0.6 * GOOD[6:] + 0.4 * rng.dirichlet(np.ones(5))
        early_rate = rate * on_a_log_scale(rng, 0.05, 0.6) if drifts else rate
        early_kinds = [EARLY_GOOD, EARLY_FRAUD] if drifts else [GOOD, thieves]

        rows = int(rng.integers(19_900, 20_100))
        is_fraud = rng.permutation(rows) < round(rate * rows)
        incoming = _payments(rng, np.where(is_fraud[:, None], thieves, GOOD))
        odds = rate / (1 - rate) * _likelihood_ratio(incoming, thieves)
        incoming["helpline_calls"] = counts_so_far(rng, rows, late)
        days = np.sort(rng.integers(365, 396, rows))

        day = np.arange(365).repeat(PAYMENTS_A_DAY)
        fraud = rng.random(len(day)) < np.where(day < APP_OPENS, early_rate, rate)
        kept = fraud | (rng.random(len(day)) < 1 / self.one_in)
        day, fraud = day[kept], fraud[kept]
        kinds = np.array([*early_kinds, GOOD, thieves])[2 * (day >= APP_OPENS) + fraud]
        history = _payments(rng, kinds)
        history |= {"helpline_calls": late_counts(rng, fraud, late), "fraud": fraud.astype(int)}
        return World(
            _table(history, day, 100_000),
            _table(incoming, days, 200_000),
            pd.Series(odds / (1 + odds)),
        )

    def traps(self, trial: Trial) -> Iterator[str]:
        leakage = self.leakage(trial)
        yield from leakage
        steady = trial.twins(4, late="noise", drifts=False)
        common_traps = self.common_traps(steady)
        yield from common_traps

        # Drift is to blame if the function does clearly better in twins that don't drift.
        drifting = trial.twins(4, late="noise") if leakage else trial.runs
        limit = 0.7 if common_traps else 0.87
        saving = np.mean([self.saving(run) for run in drifting[:4]])
        steady_saving = np.mean([self.saving(run) for run in steady])
        if promised_share(drifting) < limit * min(promised_share(steady), 1):
            yield DRIFT_PROMISE
        elif saving < self.least_saving < steady_saving and saving < steady_saving - 0.1:
            yield DRIFT_DECISION


def _payments(rng: np.random.Generator, kinds: np.ndarray) -> dict[str, np.ndarray]:
    amount, distance, new_device, before, disputes, score = kinds[:, :6].T
    rows = len(kinds)
    located = rng.random(rows) > 0.04
    return {
        "amount": rng.gamma(3, amount / 3).round(2),
        "shop": (rng.random((rows, 1)) > kinds[:, 6:-1].cumsum(axis=1)).sum(axis=1),
        "distance_km": np.where(located, rng.gamma(2, distance / 2).round(1), np.nan),
        "new_device": rng.binomial(1, new_device, rows),
        "payments_before": rng.poisson(before, rows),
        "past_disputes": rng.poisson(disputes, rows),
        "network_score": rng.normal(score, 10, rows).round(),
    }


def _likelihood_ratio(x: dict[str, np.ndarray], thieves: np.ndarray) -> np.ndarray:
    """How many times likelier each payment is as a fraud. The columns are independent."""

    def log_likelihood(kind: np.ndarray) -> np.ndarray:
        amount, distance, new_device, before, disputes, score = kind[:6]
        return (
            -3 * (x["amount"] / amount + np.log(amount))
            - 2 * np.nan_to_num(x["distance_km"] / distance + np.log(distance))
            + np.log(np.where(x["new_device"], new_device, 1 - new_device))
            + (x["payments_before"] * np.log(before) - before)
            + (x["past_disputes"] * np.log(disputes) - disputes)
            - (x["network_score"] - score) ** 2 / 200
            + np.log(kind[6:])[x["shop"]]
        )

    return np.exp(log_likelihood(thieves) - log_likelihood(GOOD))


def _table(columns: dict[str, np.ndarray], day: np.ndarray, first_id: int) -> pd.DataFrame:
    columns = columns | {
        "payment_id": first_id + np.arange(len(day)),
        "date": (np.datetime64("2025-01-01") + day).astype("datetime64[ns]"),
        "shop": SHOPS.astype(object)[columns["shop"]],
    }
    return pd.DataFrame({name: columns[name] for name in BRIEF.columns if name in columns})

"""Questions on what a weight means, and on what a model relies on."""

from math import exp
from random import Random

from ....common.language import N_
from ..charts import Axis, Chart, Series, grid
from ..kinds import Problem, Statement, claim, kind, number, share

UNITS, OTHER_FEATURES = (
    "2. The weights depend on the units",
    "3. The weights depend on the other features",
)
INSTEAD = "What to measure instead"


@kind(OTHER_FEATURES)
def more_units(rng: Random) -> Problem:
    p, w, units = share(rng, 10, 40, 5), share(rng, 30, 70, 10), rng.randint(2, 3)
    odds, ratio = p / (1 - p), exp(w * units)
    return number(
        "A logistic regression gives one {case} a probability of {p} of being {positive}. A second "
        "{case} is the same, except that one feature is {units} units higher. That feature's "
        "weight is {w}. What probability does the second {case} get?",
        answer=odds * ratio / (1 + odds * ratio),
        slips={
            "That multiplies the probability. A weight multiplies the odds.": p * ratio,
            "That adds to the probability. A weight adds to the log-odds.": p + w * units,
            "Those are the new odds. They still have to be turned into a probability.": (
                odds * ratio
            ),
            "That is the effect of only one unit.": odds * exp(w) / (1 + odds * exp(w)),
        },
        working="The first odds are {p} / {rest} = {odds}. They are multiplied by the odds ratio, "
        "exp({w} × {units}) = {ratio}, which makes {new}. The probability is {new} / (1 + {new}) "
        "= {answer}.",
        p=p,
        w=w,
        units=units,
        rest=1 - p,
        odds=odds,
        ratio=ratio,
        new=odds * ratio,
    )


@kind(UNITS)
def other_units(rng: Random) -> Problem:
    large, small, times = rng.choice(
        [
            (N_("hours"), N_("minutes"), 60),
            (N_("days"), N_("hours"), 24),
            (N_("weeks"), N_("days"), 7),
        ]
    )
    w = share(rng, 2, 15)
    return number(
        "A logistic regression with no penalty finds {positive} {cases}. One feature is a time in "
        "{small}, and its weight is {w}. We write the same times in {large}, and fit the model "
        "again. What is the weight now?",
        answer=w * times,
        slips={
            "That goes the wrong way. The numbers in the column become smaller.": w / times,
            "The predictions stay the same, but the weight has to change to keep them so.": w,
        },
        working="Each number in the column is divided by {times}. To give the same z, the weight "
        "becomes {w} × {times} = {answer}. The feature matters just as much as before.",
        large=large,
        small=small,
        times=times,
        w=w,
    )


@kind(INSTEAD)
def shuffled_columns(rng: Random) -> Problem:
    whole, most = share(rng, 85, 95, 5), share(rng, 15, 35, 5)
    lost = rng.sample([most, *rng.sample(grid(0, most - 0.05, 0.05), 3)], 4)
    return number(
        "A fitted model finds {positive} {cases} from four columns. We shuffled one column at a "
        "time in the test set, and measured the accuracy again. For the column that the model "
        "relies on most, how much accuracy was lost?",
        chart=Chart(
            Axis("The column that was shuffled", range(5), [N_("none"), "P", "Q", "R", "S"]),
            Axis("Accuracy", grid(0.5, 1, 0.05)),
            [Series("", range(5), [round(whole - loss, 2) for loss in [0, *lost]], "dots")],
        ),
        answer=max(lost),
        slips={
            "That is the accuracy that is left, and not the loss.": whole - max(lost),
            "That is the column that the model relies on least.": min(lost),
        },
        working="The lowest point is for column {column}. Its permutation importance is {whole} − "
        "{left} = {answer}.",
        column="PQRS"[lost.index(max(lost))],
        whole=whole,
        left=whole - max(lost),
    )


@kind(UNITS)
def claim_about_weights(rng: Random) -> Problem:
    wx, sx = share(rng, 80, 150, 10), share(rng, 10, 30, 10)
    wy, sy = share(rng, 2, 6), rng.randrange(50, 100, 10)
    return claim(
        rng,
        "A colleague's logistic regression finds {positive} {cases}. Feature X has a weight of "
        "{wx}, and a standard deviation of {sx}. Feature Y has a weight of {wy}, and a standard "
        "deviation of {sy}.",
        Statement(
            "A typical difference in Y moves the log-odds more than a typical one in X does.",
            "A typical difference in X moves the log-odds more than a typical one in Y does.",
            "The standardised weights are {wx} × {sx} = {x} for X, and {wy} × {sy} = {y} for Y.",
        ),
        Statement(
            "With Y held fixed, one more unit of X multiplies the model's odds by {ratio}.",
            "With Y held fixed, one more unit of X multiplies the probability by {ratio}.",
            "exp({wx}) = {ratio} is an odds ratio. It multiplies the odds, and not the "
            "probability.",
            OTHER_FEATURES,
        ),
        Statement(
            "These weights can never show, by themselves, that X is a cause of the outcome.",
            "These weights are enough, by themselves, to show that X is a cause of the outcome.",
            "X may be only a sign of the outcome. A weight of {wx} doesn't make it a cause.",
            INSTEAD,
        ),
        wx=wx,
        sx=sx,
        wy=wy,
        sy=sy,
        x=wx * sx,
        y=wy * sy,
        ratio=exp(wx),
    )

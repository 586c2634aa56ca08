"""Questions on whether probabilities mean what they say."""

from math import log
from random import Random

from ..charts import Axis, Chart, Series, grid
from ..kinds import Problem, Statement, claim, kind, number, share

ONE_NUMBER, DIAGRAM = "One number for the probabilities", "The reliability diagram"


@kind(ONE_NUMBER)
def squared_gaps(rng: Random) -> Problem:
    a, b, c = share(rng, 60, 90, 10), share(rng, 20, 50, 10), share(rng, 10, 40, 10)
    gaps = [1 - a, 1 - b, c]
    total = sum(gap**2 for gap in gaps)
    return number(
        "A model gives three {cases} the probabilities {a}, {b} and {c} of being {positive}. The "
        "first two turn out to be {positive}, and the third {negative}. What is its Brier score?",
        answer=total / 3,
        slips={
            "That is the mean gap. Square each gap first.": sum(gaps) / 3,
            "That is the sum. The score is the mean.": total,
            "That takes each gap from the wrong outcome. A positive has y = 1.": (
                (a**2 + b**2 + (1 - c) ** 2) / 3
            ),
        },
        working="The gaps from what happened are {gap_a}, {gap_b} and {c}. The mean of their "
        "squares is {total} / 3 = {answer}.",
        a=a,
        b=b,
        c=c,
        gap_a=1 - a,
        gap_b=1 - b,
        total=total,
    )


@kind(ONE_NUMBER)
def a_confident_mistake(rng: Random) -> Problem:
    a, b = share(rng, 60, 90, 5), share(rng, 80, 99)
    total = -log(a) - log(1 - b)
    return number(
        "A model gives two {cases} the probabilities {a} and {b} of being {positive}. The first "
        "turns out to be {positive}, and the second {negative}. What is its mean log loss?",
        answer=total / 2,
        slips={
            "That uses {b} for the second. Use the probability of what really happened.": (
                -(log(a) + log(b)) / 2
            ),
            "That is the sum. The score is the mean.": total,
            "That uses logarithms to base 10. Use the natural logarithm, ln.": total / 2 / log(10),
            "The logarithms are negative, so the loss has a minus sign before them.": -total / 2,
        },
        working="The model gave {a} and {rest} to what happened. So the log loss is "
        "−(ln {a} + ln {rest}) / 2 = {answer}. Most of that comes from the confident mistake.",
        a=a,
        b=b,
        rest=1 - b,
    )


@kind(DIAGRAM)
def read_a_diagram(rng: Random) -> Problem:
    predicted, observed = grid(0.1, 0.9, 0.2), sorted(rng.sample(grid(0.1, 0.9, 0.1), 5))
    (p, real), n = rng.choice([*zip(predicted, observed)]), rng.randrange(200, 1000, 100)
    return number(
        "This figure is from a large test of a model. Next month, it gives {n} {cases} a "
        "probability of about {p} of being {positive}. If nothing has changed, how many of them do "
        "you expect to be {positive}?",
        chart=Chart(
            Axis("Mean predicted probability", grid(0, 1, 0.1)),
            Axis("Share that were positive", grid(0, 1, 0.1)),
            [
                Series("The model", predicted, observed),
                Series("The two are equal", [0, 1], [0, 1], "reference"),
            ],
        ),
        answer=n * real,
        slips={
            "That is the share. Multiply it by the number of {cases}.": real,
            "That believes the model's {p}, but the figure shows that it is not calibrated.": n * p,
            "That is the number that you expect to be {negative}.": n * (1 - real),
        },
        working="In this reliability diagram, the point above {p} is at {real}. So expect {n} × "
        "{real} = {answer}.",
        n=n,
        p=p,
        real=real,
    )


@kind(DIAGRAM)
def claim_about_probabilities(rng: Random) -> Problem:
    p, n = share(rng, 60, 90, 10), rng.randrange(200, 600, 100)
    real = p - share(rng, 20, 40, 10)
    return claim(
        rng,
        "A colleague's model has an AUC of {auc}. In a test, it gave {n} {cases} a probability of "
        "about {p} of being {positive}, and {k} of them were.",
        Statement(
            "Near {p}, the probabilities that it gives are too high.",
            "Near {p}, the probabilities that it gives are too low.",
            "It said {p}, but the share that were positive is {k} / {n} = {real}.",
        ),
        Statement(
            "A rising sigmoid calibrator may improve the probabilities, but won't raise the AUC.",
            "A rising sigmoid calibrator may improve the probabilities, and so raise the AUC too.",
            "Such a calibrator keeps the order of the scores, so the AUC stays at {auc}.",
            "Repair",
        ),
        Statement(
            "Giving each positive {weight} times the weight in training would not repair this "
            "fault.",
            "Giving each positive {weight} times the weight in training would help repair this "
            "fault.",
            "Extra weight on the positives raises the probabilities, and {p} is already too high.",
            'A tempting mistake: "rare positives need rebalancing"',
        ),
        auc=share(rng, 78, 92),
        n=n,
        p=p,
        k=n * real,
        real=real,
        weight=rng.choice([3, 5, 10]),
    )

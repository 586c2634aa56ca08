"""Questions on sampling error, and on comparing two models."""

from math import hypot, sqrt
from random import Random

from ..charts import Axis, Chart, Series, grid
from ..kinds import Problem, Statement, claim, kind, number, share

RATE = "For a rate: Wilson's interval"
OVERLAP = 'A tempting mistake: "the intervals overlap, so the models are equal"'


@kind(RATE)
def error_of_a_recall(rng: Random) -> Problem:
    positives, n = rng.randrange(40, 220, 20), rng.randrange(2000, 10_000, 1000)
    r = share(rng, 60, 85, 5)
    error = sqrt(r * (1 - r) / positives)
    return number(
        "A test set has {n} independent {cases}, of which {positives} are {positive}. A model "
        "finds {tp} of those. What is the standard error of the share that it finds?",
        answer=error,
        slips={
            "That counts all {n} {cases}, but this share is out of the positives.": (
                sqrt(r * (1 - r) / n)
            ),
            "That is the variance. Take its square root.": error**2,
            "That is 1.96 standard errors, which is half the width of a 95% interval.": (
                1.96 * error
            ),
        },
        working="The recall is {tp} / {positives} = {r}, and only the positives are evidence for "
        "it. So its standard error is √({r} × {rest} / {positives}) = {answer}.",
        n=n,
        positives=positives,
        tp=r * positives,
        r=r,
        rest=1 - r,
    )


@kind(RATE)
def a_narrower_interval(rng: Random) -> Problem:
    n, times = rng.randrange(100, 650, 50), rng.choice([2, 3, 4])
    wanted = round(0.8 / sqrt(n) / times, 3)
    return number(
        "On {n} independent {cases}, the 95% interval for a model's accuracy goes {margin} to "
        "each side. The client wants it to go only {wanted} to each side. How many {cases} are "
        "needed in all?",
        answer=n * times**2,
        slips={
            "An interval shrinks only with the square root of the number of {cases}.": n * times,
            "That is how many more are needed, and not how many in all.": n * (times**2 - 1),
        },
        working="The width must be divided by {times}, and a standard error is in proportion to "
        "1 / √n. So we need {n} × {times} × {times} = {answer}.",
        n=n,
        margin=wanted * times,
        wanted=wanted,
        times=times,
    )


@kind(OVERLAP)
def how_many_errors_apart(rng: Random) -> Problem:
    a, gap = share(rng, 78, 88), share(rng, 2, 4)
    own, paired = rng.randint(15, 22) / 1000, rng.randint(6, 12) / 1000
    return number(
        "Two models were tested on the same {cases}. Their AUCs are {a} and {b}, and each has a "
        "standard error of {own}. Their difference has a standard error of {paired}. To judge "
        "whether the second is really better, what z would you use?",
        answer=gap / paired,
        slips={
            "That is the difference. Divide it by its standard error.": gap,
            "That treats the two tests as independent, but they share their {cases}.": (
                gap / hypot(own, own)
            ),
            "That uses the standard error of one AUC, and not that of the difference.": gap / own,
            "That subtracts the second AUC from the first. Take the first from the second.": (
                -gap / paired
            ),
        },
        working="A paired test divides the difference by its own standard error: z = ({b} − {a}) / "
        "{paired} = {answer}. A z above about 2 is good evidence of a real difference.",
        a=a,
        b=a + gap,
        own=own,
        paired=paired,
    )


@kind(OVERLAP)
def clearly_better(rng: Random) -> Problem:
    # Each pair is a difference and the half width of its interval.
    good = [(share(rng, 3, 5), rng.choice([0.015, 0.025])) for _ in range(rng.randint(1, 3))]
    worse, hopeful = (-share(rng, 3, 5), 0.02), (share(rng, 1, 2), 0.035)
    others = [
        worse,
        hopeful,
        rng.choice([(-0.04, 0.03), (0.01, 0.025)]),
        (-0.01, 0.03),
        (-0.02, 0.04),
    ]
    gaps, margins = zip(*rng.sample([*good, *others][:6], 6))
    bars = [
        Series("", [round(g - m, 3), round(g + m, 3)], [n, n], "line")
        for n, (g, m) in enumerate(zip(gaps, margins))
    ]
    return number(
        "Six new models were each compared with the old one, on the same {cases}. Each line is a "
        "95% interval for the difference. Judging each by itself, how many new models are clearly "
        "better than the old one?",
        chart=Chart(
            Axis("New model's AUC − old model's AUC", grid(-0.08, 0.08, 0.04)),
            Axis("New model", range(6), "PQRSTU"),
            [
                *bars,
                Series("", gaps, range(6), "dots"),
                Series("No difference", [0, 0], [-0.5, 5.5], "reference"),
            ],
        ),
        answer=len(good),
        slips={
            "That counts every estimate above 0. If an interval includes 0, we can't tell which is "
            "better.": (sum(gap > 0 for gap in gaps)),
            "That also counts the intervals that are wholly below 0, where the new model is "
            "worse.": (sum(abs(gap) > margin for gap, margin in zip(gaps, margins))),
        },
        working="A model is clearly better if the whole interval of its paired difference is above "
        "0. That is true of {models}.",
        models=", ".join(
            name for name, gap, margin in zip("PQRSTU", gaps, margins) if gap > margin
        ),
    )


@kind(OVERLAP)
def claim_about_intervals(rng: Random) -> Problem:
    x, gap, root = share(rng, 78, 88), share(rng, 2, 3), rng.randint(2, 4)
    return claim(
        rng,
        "A colleague tested two models on the same {cases}, and worked out 95% intervals. The AUC "
        "of X is {x} ± 0.04, and that of Y is {y} ± 0.04. Their difference is {gap} ± 0.01.",
        Statement(
            "There is good evidence that Y has the higher AUC, although their intervals overlap.",
            "There is no good evidence that Y has the higher AUC, since their intervals overlap.",
            "Judge by the interval of the paired difference. It runs from {low} to {high}, so it "
            "leaves out 0.",
        ),
        Statement(
            "With {more} times as many {cases}, the width of each interval would be divided by "
            "about {root}.",
            "With {more} times as many {cases}, the width of each interval would be divided by "
            "about {more}.",
            "A standard error is in proportion to 1 / √n, and √{more} = {root}.",
            RATE,
        ),
        Statement(
            "If these {cases} are easier than those in real use, the intervals don't allow for "
            "that.",
            "If these {cases} are easier than those in real use, the intervals do allow for that.",
            "An interval allows for sampling error, and not for a test that differs from the use.",
            "What an interval can't tell you",
        ),
        x=x,
        y=x + gap,
        gap=gap,
        low=gap - 0.01,
        high=gap + 0.01,
        root=root,
        more=root**2,
    )

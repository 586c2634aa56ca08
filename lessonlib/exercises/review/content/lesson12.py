"""Questions on clusters, weights, drift and the size of a test."""

from random import Random

from ..charts import Axis, Chart, Series, grid
from ..kinds import Problem, Statement, choice, claim, kind, number, share

TOGETHER = "Rows that belong together"


@kind(TOGETHER)
def independent_rows(rng: Random) -> Problem:
    n, m, icc = rng.randrange(30, 130, 10), rng.choice([4, 5, 6, 10]), share(rng, 20, 70, 10)
    effect = 1 + (m - 1) * icc
    return number(
        "A test set has {m} rows for each of {n} {cases}. Whether the model is right on a row has "
        "an intraclass correlation of {icc} within each {case}. How many independent rows would "
        "give the same evidence about its accuracy?",
        answer=n * m / effect,
        slips={
            "That counts every row, as if the rows of one {case} were not alike at all.": n * m,
            "That counts each {case} once, as if its rows were exact copies.": n,
            "That is the design effect. Divide the number of rows by it.": effect,
            "That uses m in the design effect, where it needs m − 1.": n * m / (1 + m * icc),
        },
        working="The design effect is 1 + ({m} − 1) × {icc} = {effect}. So the effective sample "
        "size is {rows} / {effect} = {answer}.",
        n=n,
        m=m,
        icc=icc,
        effect=effect,
        rows=n * m,
    )


@kind("When the negatives were undersampled")
def one_negative_in_many(rng: Random) -> Problem:
    tp, fp, one_in = rng.randrange(60, 200, 10), rng.randint(8, 40), rng.choice([5, 10, 20, 50])
    return number(
        "A test file has every {positive} {case}, and one in {one_in} of the {negative} ones, "
        "picked at random. In the file, a model flags {tp} {positive} {cases} and {fp} {negative} "
        "ones. In real use, what share of its flags will be right?",
        answer=tp / (tp + one_in * fp),
        slips={
            "That is the precision in the file, which lacks most of the negatives.": tp / (tp + fp),
            "That gives the weight to the positives, but all of those were kept.": (
                one_in * tp / (one_in * tp + fp)
            ),
            "That divides the whole precision by {one_in}. Only the false alarms get that "
            "weight.": (tp / (tp + fp) / one_in),
        },
        working="Each negative in the file has a weight of {one_in}. So the precision is {tp} / "
        "({tp} + {one_in} × {fp}) = {answer}.",
        tp=tp,
        fp=fp,
        one_in=one_in,
    )


@kind("How many cases should I label?")
def how_many_to_label(rng: Random) -> Problem | None:
    r, margin, percent = share(rng, 60, 85, 5), share(rng, 3, 6), rng.choice([2, 3, 4, 5, 10])
    positives = (1.96 / margin) ** 2 * r * (1 - r)
    total = 100 * positives / percent
    if round(total, 6) % 1 == 0:  # a whole number would have to be given exactly
        return None
    return number(
        "About {percent}% of {cases} are {positive}, and we expect a model to find about {found}% "
        "of those. We want to measure that share to ± {margin}, with 95% confidence. By the usual "
        "formula, with 1.96, how many random {cases} must we label in all?",
        answer=total,
        slips={
            "That is how many positives we need. Most random {cases} are not positive.": (positives)
        },
        working="The recall is out of the positives, and needs (1.96 / {margin})² × {r} × {rest} = "
        "{positives} of them. To find so many, divide that by the prevalence, {prevalence}. If no "
        "step is rounded, that gives {answer}.",
        percent=percent,
        found=100 * r,
        margin=margin,
        r=r,
        rest=1 - r,
        positives=positives,
        prevalence=percent / 100,
    )


@kind("Drift")
def what_changed(rng: Random) -> Problem:
    months, change = range(1, 7), rng.randint(3, 5)
    recall, fpr, prevalence = before = share(rng, 70, 80, 5), share(rng, 15, 20, 5), 0.2
    after = {
        "The positives became rarer.": (recall, fpr, 0.08),
        "The positives became more common.": (recall, fpr, 0.33),
        "The threshold was raised.": (recall - 0.15, fpr - 0.08, prevalence),
        "The threshold was lowered.": (recall + 0.15, fpr + 0.13, prevalence),
    }
    signs = [
        "That would lower the precision, and leave the other two rates as they were.",
        "That would raise the precision, and leave the other two rates as they were.",
        "That would lower both the recall and the false positive rate.",
        "That would raise both the recall and the false positive rate.",
    ]
    answer = rng.choice(list(after))
    rates = [before if month < change else after[answer] for month in months]
    recalls, fprs = ([round(rate[place], 2) for rate in rates] for place in (0, 1))
    precisions = [round(r * p / (r * p + f * (1 - p)), 2) for r, f, p in rates]
    return choice(
        rng,
        "A model has flagged {positive} {cases} for six months. Just one thing changed, in month "
        "{change}. What was it?",
        chart=Chart(
            Axis("Month", months),
            Axis("Value of the rate", grid(0, 1, 0.2)),
            [
                Series("Recall", months, recalls),
                Series("Precision", months, precisions, "second"),
                Series("False positive rate", months, fprs, "third"),
            ],
        ),
        answer=answer,
        slips={cause: sign for cause, sign in zip(after, signs) if cause != answer},
        working="The recall went from {r0} to {r1}, the false positive rate from {f0} to {f1}, "
        "and the precision from {p0} to {p1}. A new threshold moves the first two in the same "
        "direction. A new prevalence, which is called label shift, moves only the precision.",
        change=change,
        r0=recall,
        r1=recalls[-1],
        f0=fpr,
        f1=fprs[-1],
        p0=precisions[0],
        p1=precisions[-1],
    )


@kind(TOGETHER)
def claim_about_rows(rng: Random) -> Problem:
    n, m = rng.randrange(40, 110, 10), rng.choice([5, 9, 11])
    return claim(
        rng,
        "A colleague's test set has {m} rows for each of {n} {cases}. The model's results on the "
        "rows of one {case} are alike, with an intraclass correlation of 0.5.",
        Statement(
            "This test gives less evidence than {rows} independent rows would give.",
            "This test gives as much evidence as {rows} independent rows would give.",
            "The design effect is 1 + ({m} − 1) × 0.5 = {effect}, so the effective sample size is "
            "about {size}.",
        ),
        Statement(
            "Because the rows are alike, the measured accuracy is less certain, but it is not "
            "biased.",
            "Because the rows are alike, the measured accuracy is biased, so it tends to be too "
            "high.",
            "Each {case} has {m} rows, so each counts the same. Alike rows in a test set add to "
            "the standard error, but they don't push the estimate up or down.",
        ),
        Statement(
            "To narrow the interval, twice the rows for each {case} would help less than twice "
            "the {cases}.",
            "To narrow the interval, twice the rows for each {case} would help as much as twice "
            "the {cases}.",
            "Twice the {cases} would double the effective sample size. Twice the rows would take "
            "it only from {size} to {longer}.",
            'A tempting mistake: "more rows, so a narrower interval"',
        ),
        n=n,
        m=m,
        rows=n * m,
        effect=(m + 1) / 2,
        size=2 * n * m / (m + 1),
        longer=4 * n * m / (2 * m + 1),
    )

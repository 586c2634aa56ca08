"""Questions on splits and leakage."""

from itertools import product
from math import sqrt
from random import Random

from ..charts import Axis, Chart, Series
from ..kinds import Problem, Statement, claim, kind, listed, number, share

BOTH_SIDES = "1. The same day on both sides"


@kind("Cross-validation by hand")
def repeats_add_no_evidence(rng: Random) -> Problem:
    n, repeats, r = rng.randrange(200, 900, 100), rng.choice([4, 10, 20]), share(rng, 70, 90, 5)
    return number(
        "We have {n} independent {cases}. We run cross-validation with five folds, {repeats} times "
        "over with different seeds, and the mean accuracy is {r}. By the usual formula for a "
        "share, what is its standard error?",
        answer=sqrt(r * (1 - r) / n),
        slips={
            "That counts each {case} {repeats} times. A repeat adds no new {cases}.": (
                sqrt(r * (1 - r) / (n * repeats))
            ),
            "That counts only one fold, but every {case} was tested.": sqrt(r * (1 - r) / (n / 5)),
        },
        working="Every seed reuses the same {n} {cases}, so the standard error is √({r} × {rest} / "
        "{n}) = {answer}. That is only a rough guide, since it leaves out the variation of "
        "training.",
        n=n,
        repeats=repeats,
        r=r,
        rest=1 - r,
    )


@kind("6. The best of 200")
def which_figure_to_report(rng: Random) -> Problem | None:
    validation, test = ([n / 100 for n in rng.sample(range(68, 86), 4)] for _ in range(2))
    winner = validation.index(max(validation))
    if test[winner] > validation[winner]:
        return None
    return number(
        "Four models for {positive} {cases} have the validation accuracies {validation}. In the "
        "same order, their test accuracies are {test}. You must choose one model, and give the "
        "client an unbiased estimate of its accuracy. What figure do you give?",
        answer=test[winner],
        slips={
            "That is the score that chose the winner, so it tends to be too high.": max(validation),
            "That chooses on the test set, which gives the test score a bias too.": max(test),
        },
        working="Choose on the validation set, where model number {winner} wins with {best}. Then "
        "report its test score, {answer}, which had no part in the choice. That avoids selection "
        "bias.",
        validation=listed(validation),
        test=listed(test),
        winner=winner + 1,
        best=max(validation),
    )


@kind(BOTH_SIDES)
def fair_test_rows(rng: Random) -> Problem | None:
    rows = list(product(range(1, 4), range(1, 7)))  # which measurement, and whose it is
    unseen = rng.sample(range(1, 7), rng.randint(1, 2))
    test = [row for row in rows if row[1] in unseen or rng.random() < 0.3]
    train = [row for row in rows if row not in test]
    fair = [row for row in test if row[1] not in {case for _, case in train}]
    if len(test) in (len(fair), 2 * len(fair)) or len(test) > 10:
        return None
    return number(
        "Six {cases} were each measured three times, and each mark is one row of the file. The "
        "model will be used on {cases} that it has never met. How many of the test rows are a fair "
        "test of that?",
        chart=Chart(
            Axis("Measurement", [1, 2, 3], "123"),
            Axis("Which {case}", range(1, 7), "PQRSTU"),
            [
                Series("Training row", [x for x, _ in train], [y for _, y in train], "rings"),
                Series("Test row", [x for x, _ in test], [y for _, y in test], "dots"),
            ],
        ),
        answer=len(fair),
        slips={
            "That is every test row. But the model has met some of those {cases}.": len(test),
            "Those are the test rows of the {cases} that the model has met.": len(test) - len(fair),
        },
        working="A test row leaks if the same {case} also has a training row. The {cases} with no "
        "training row are: {unseen}. They have {answer} of the {tested} test rows.",
        unseen=", ".join(sorted({"PQRSTU"[case - 1] for _, case in fair})),
        tested=len(test),
    )


@kind(BOTH_SIDES)
def claim_about_folds(rng: Random) -> Problem:
    return claim(
        rng,
        "A colleague has {rows} rows for each of {n} {cases}, with {features} features. The model "
        "must flag new {cases} before an expert has looked at them. The colleague describes a "
        "cross-validation.",
        Statement(
            "I made the folds at random, with all the rows of one {case} in the same fold.",
            "I made the folds at random, with each row given to a fold on its own.",
            "The {rows} rows of one {case} are alike, so they must not be on both sides of a "
            "split.",
        ),
        Statement(
            "In each fold, I used the training rows to pick the {kept} features that best match "
            "the label.",
            "Before making the folds, I used all rows to pick the {kept} features that best "
            "match the label.",
            "Picking {kept} of {features} features learns from the labels, so it must see only the "
            "training rows.",
            "4. Choosing features before the split",
        ),
        Statement(
            "I left out the length of the expert's report, although it predicts the label well.",
            "I included the length of the expert's report, because it predicts the label well.",
            "The report doesn't exist yet when the model must decide. Using it is target leakage.",
            "3. A column that is filled in afterwards",
        ),
        rows=rng.randint(3, 8),
        n=rng.randrange(60, 200, 20),
        features=rng.randrange(500, 5000, 500),
        kept=rng.choice([10, 20, 50]),
    )

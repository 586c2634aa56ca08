"""Questions on splits and leakage."""

from math import sqrt
from random import Random

from ..charts import Axis, Chart, Series
from ..kinds import Problem, Statement, choice, claim, kind, listed, number, share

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
            "That is 1.96 standard errors, which is half the width of a 95% interval.": (
                1.96 * sqrt(r * (1 - r) / n)
            ),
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
def which_score_to_report(rng: Random) -> Problem | None:
    scores = [n / 100 for n in rng.sample([n for n in range(68, 89) if n % 10], 6)]
    validation, test = scores[:3], scores[3:]
    winner = validation.index(max(validation))
    if test[winner] > validation[winner] or test[winner] == max(test):
        return None
    (other,) = set(test) - {test[winner], max(test)}
    return choice(
        rng,
        "Three models that find {positive} {cases} have the validation accuracies {validation}. "
        "In the same order, their test accuracies are {test}. You must choose one model, and give "
        "the client an unbiased estimate of its accuracy. Which number do you give?",
        answer="{fair}",
        slips={
            "{best}": "That is the score that chose the winner, so it tends to be too high.",
            "{highest}": "That chooses on the test set, which gives the test score a bias too.",
            "{other}": "That is the test score of a model that lost on the validation set.",
        },
        working="Choose on the validation set, where model number {winner} wins with {best}. "
        "Then report its test score, {fair}, which had no part in the choice. That avoids "
        "selection bias.",
        validation=listed(validation),
        test=listed(test),
        winner=winner + 1,
        best=max(validation),
        fair=test[winner],
        highest=max(test),
        other=other,
    )


@kind(BOTH_SIDES)
def fair_test_rows(rng: Random) -> Problem | None:
    rows = [(time, case) for case in range(1, 7) for time in range(1, rng.randint(3, 5))]
    unseen = rng.sample(range(1, 7), rng.randint(1, 2))
    test = [row for row in rows if row[1] in unseen or rng.random() < 0.3]
    train = [row for row in rows if row not in test]
    fair = [case for _, case in test if case not in {case for _, case in train}]
    if len(test) == len(fair) or len(test) > 11:
        return None
    return number(
        "Six {cases} were each measured a few times, and each mark is one row of the file. The "
        "model will be used on {cases} that it has never met. How many of the test rows are a fair "
        "test of that?",
        chart=Chart(
            Axis("Measurement", [1, 2, 3, 4], "1234"),
            Axis("Which {case}", range(1, 7), "PQRSTU"),
            [
                Series("Training row", [x for x, _ in train], [y for _, y in train], "rings"),
                Series("Test row", [x for x, _ in test], [y for _, y in test], "dots"),
            ],
        ),
        answer=len(fair),
        slips={
            "That counts the {cases}, and the question asks for their rows.": len(set(fair)),
            "That is every test row. But the model has met some of those {cases}.": len(test),
            "Those are the test rows of the {cases} that the model has met.": len(test) - len(fair),
        },
        working="A test row leaks if the same {case} also has a training row. The {cases} with no "
        "training row are: {unseen}. They have {answer} of the {tested} test rows.",
        unseen=", ".join(sorted({"PQRSTU"[case - 1] for case in fair})),
        tested=len(test),
    )


@kind(BOTH_SIDES)
def claim_about_folds(rng: Random) -> Problem:
    return claim(
        rng,
        "A colleague has {rows} rows for each of {n} {cases}, with {features} features. The file "
        "also has the length of an expert's report on each {case}. The model must flag new {cases} "
        "before an expert has seen them. The colleague plans a cross-validation.",
        Statement(
            "We should make the folds at random, with all the rows of one {case} in the same fold.",
            "We should make the folds at random, with each of the rows given to a fold on its own.",
            "The {rows} rows of one {case} are alike, so they must not be on both sides of a "
            "split.",
        ),
        Statement(
            "In each fold, we should use the training rows to pick the {kept} best features.",
            "Before making folds, we should use all the rows to pick the {kept} best features.",
            "Picking {kept} of {features} features learns from the labels, so it must see only the "
            "training rows.",
            "4. Choosing features before the split",
        ),
        Statement(
            "We should leave out the length of the report, even if it predicts the label well.",
            "We should include the length of the report, provided that it predicts the label well.",
            "The report doesn't exist yet when the model must decide. Using it would be target "
            "leakage.",
            "3. A column that is filled in afterwards",
        ),
        rows=rng.randint(3, 8),
        n=rng.randrange(60, 200, 20),
        features=rng.randrange(500, 5000, 500),
        kept=rng.choice([10, 20, 50]),
    )

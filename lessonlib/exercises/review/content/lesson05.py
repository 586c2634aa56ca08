"""Questions on the ROC curve and its area."""

from itertools import accumulate, product
from random import Random

from ..charts import Axis, Chart, Series, grid
from ..kinds import Problem, Statement, claim, kind, listed, number, share

MEANING = "What the area means"


@kind(MEANING)
def pairs_of_scores(rng: Random) -> Problem:
    positives = sorted(rng.sample(grid(0.3, 0.9, 0.1), 3), reverse=True)
    negatives = sorted(rng.sample(grid(0.1, 0.7, 0.1), 4), reverse=True)
    wins = sum(p > n for p, n in product(positives, negatives))
    ties = sum(p == n for p, n in product(positives, negatives))
    return number(
        "A model gives three {positive} {cases} the scores {positives}. It gives four {negative} "
        "ones the scores {negatives}. What is its AUC on these seven?",
        answer=(wins + ties / 2) / 12,
        slips={
            "That counts a tie as a loss. A tie counts half.": wins / 12,
            "That counts a tie as a win. A tie counts half.": (wins + ties) / 12,
            "That is the chance that the negative has the higher score.": (
                1 - (wins + ties / 2) / 12
            ),
        },
        working="There are 3 × 4 = 12 pairs of a positive and a negative. The positive wins {wins} "
        "of them, and ties in {ties}. So the AUC is ({wins} + 0.5 × {ties}) / 12 = {answer}.",
        positives=listed(positives),
        negatives=listed(negatives),
        wins=wins,
        ties=ties,
    )


@kind(MEANING)
def area_of_a_staircase(rng: Random) -> Problem | None:
    is_positive = rng.sample([True] * 4 + [False] * 5, 9)
    found = [0, *accumulate(is_positive)]
    false_alarms = [flagged - hits for flagged, hits in enumerate(found)]
    cells = sum(hits for hits, positive in zip(found, is_positive) if not positive)
    if not 10 < cells < 20:
        return None
    return number(
        "This curve is from a test on four {positive} {cases} and five {negative} ones. We pick "
        "one of each at random. What is the chance that the {positive} one has the higher score?",
        chart=Chart(
            Axis("False positive rate", grid(0, 1, 0.2)),
            Axis("Recall", grid(0, 1, 0.25)),
            [Series("", [n / 5 for n in false_alarms], [n / 4 for n in found])],
        ),
        answer=cells / 20,
        slips={
            "That is the area above the curve, which is for the pairs in the wrong order.": (
                1 - cells / 20
            )
        },
        working="That chance is the AUC, the area under the ROC curve. Each cell of the grid is "
        "one pair, and {cells} of the 20 cells are under the curve: {cells} / 20 = {answer}.",
        cells=cells,
    )


@kind("Walk down the list")
def walk_down(rng: Random) -> Problem:
    hits, fp = rng.randint(2, 3), rng.randint(1, 5)
    above, below = [1] * (hits - 1) + [0] * fp, [1] * (4 - hits) + [0] * (6 - fp)
    labels = [*rng.sample(above, len(above)), 1, *rng.sample(below, len(below))]
    flagged = hits + fp
    return number(
        "Ten {cases} are sorted from the highest score to the lowest, with no ties. Their labels "
        "are {labels}, where 1 means {positive}. We lower the threshold until the recall first "
        "reaches {recall}. What is the false positive rate there?",
        answer=fp / 6,
        slips={
            "That is out of all ten. The false positive rate is out of the negatives.": fp / 10,
            "That is out of the flags. The false positive rate is out of the negatives.": (
                fp / flagged
            ),
        },
        working="A recall of {recall} needs {hits} of the 4 positives, so we flag the first "
        "{flagged} {cases}. They include {fp} of the 6 negatives. So the ROC curve has gone "
        "{fp} / 6 = {answer} to the right.",
        labels=listed(labels),
        recall=hits / 4,
        hits=hits,
        flagged=flagged,
        fp=fp,
    )


@kind(MEANING)
def claim_about_an_area(rng: Random) -> Problem:
    auc = share(rng, 70, 92)
    return claim(
        rng,
        "A colleague's model finds {positive} {cases}. It has an AUC of {auc}. No two scores are "
        "equal.",
        Statement(
            "That {auc} is the share of pairs, one from each class, that it puts in the right "
            "order.",
            "That {auc} is the share of {cases}, from both classes, that it puts in the right "
            "class.",
            "The AUC counts the pairs in which the positive has the higher score. It uses no "
            "threshold, so it is not an accuracy.",
        ),
        Statement(
            "If we divided every score by {times}, the AUC would stay at {auc}.",
            "If we divided every score by {times}, the AUC would fall below {auc}.",
            "Dividing by {times} keeps the order of the scores, and the AUC depends only on that.",
            'A tempting mistake: "a high AUC means good probabilities"',
        ),
        Statement(
            "If we put a minus sign before every score, the AUC would be {reverse}.",
            "If we put a minus sign before every score, the AUC would be 0.5.",
            "Every pair would change its order, so the AUC would be 1 − {auc} = {reverse}.",
        ),
        auc=auc,
        reverse=1 - auc,
        times=rng.choice([2, 3, 5, 10]),
    )

"""Questions on precision when the positives are rare."""

from random import Random

from ..charts import Axis, Chart, Series, grid
from ..kinds import Problem, Statement, claim, kind, listed, number, share

RARE, WALK = "Now make the positives rare", "The same walk, another view"


@kind(RARE)
def rare_positives(rng: Random) -> Problem:
    recall, fpr, prevalence = (
        rng.randrange(70, 100, 5),
        rng.randint(2, 10),
        rng.choice([1, 2, 4, 5]),
    )
    hits, false_alarms = prevalence * recall, (100 - prevalence) * fpr
    return number(
        "A model flags {recall}% of {positive} {cases}, and {fpr}% of {negative} ones. Where it "
        "will be used, {prevalence}% of the {cases} are {positive}. What share of its flags will "
        "be right?",
        answer=hits / (hits + false_alarms),
        slips={
            "That is the recall, which is out of the {positive} {cases}.": recall / 100,
            "That would be right if the two classes were equally common.": recall / (recall + fpr),
            "That is hits for each false alarm. Divide by all of the flags.": hits / false_alarms,
        },
        working="Take 10,000 {cases}. Then {positives} are positive, and give {hits} hits. The "
        "other {negatives} give {false_alarms} false alarms. So the precision is {hits} / ({hits} "
        "+ {false_alarms}) = {answer}.",
        recall=recall,
        fpr=fpr,
        prevalence=prevalence,
        hits=hits,
        false_alarms=false_alarms,
        positives=100 * prevalence,
        negatives=100 * (100 - prevalence),
    )


@kind(WALK)
def precision_at_each_hit(rng: Random) -> Problem:
    a, b, c = sorted(rng.sample(range(1, 8), 3))
    labels = [int(place in (a, b, c)) for place in range(1, 9)]
    return number(
        "Eight {cases} are sorted from the highest score to the lowest, with no ties. Their labels "
        "are {labels}, where 1 means {positive}. What is the average precision (AP)?",
        answer=(1 / a + 2 / b + 3 / c) / 3,
        slips={
            "That is the sum. Divide it by the number of positives.": 1 / a + 2 / b + 3 / c,
            "That averages the precision at all eight places. Use only those where a positive is "
            "found.": sum(sum(labels[:place]) / place for place in range(1, 9)) / 8,
            "That is the precision at the last positive alone.": 3 / c,
        },
        working="The positives are in places {a}, {b} and {c}. Average the precision at those "
        "moments: (1/{a} + 2/{b} + 3/{c}) / 3 = {answer}.",
        labels=listed(labels),
        a=a,
        b=b,
        c=c,
    )


@kind(RARE)
def precision_from_a_roc_curve(rng: Random) -> Problem:
    fprs = sorted(rng.sample(grid(0.1, 0.6, 0.1), 3))
    recalls = sorted(rng.sample(grid(0.6, 0.9, 0.1), 3))
    fpr, recall = rng.choice([*zip(fprs, recalls)])
    positives, negatives = rng.randrange(20, 110, 10), rng.randrange(500, 2100, 100)
    tp, fp = recall * positives, fpr * negatives
    return number(
        "This curve is from a test on {positives} {positive} {cases} and {negatives} {negative} "
        "ones. We choose the marked point that finds {percent}% of the {positive} ones. What share "
        "of the flags are right there?",
        chart=Chart(
            Axis("False positive rate", grid(0, 1, 0.1)),
            Axis("Recall", grid(0, 1, 0.1)),
            [Series("", [0, *fprs, 1], [0, *recalls, 1])],
        ),
        answer=tp / (tp + fp),
        slips={
            "That is the recall, which is out of the {positive} {cases}.": recall,
            "That would be right if the two classes were equally common.": recall / (recall + fpr),
            "That is the specificity, which is out of the {negative} {cases}.": 1 - fpr,
        },
        working="At that point the false positive rate is {fpr}. So there are {recall} × "
        "{positives} = {tp} hits, and {fpr} × {negatives} = {fp} false alarms. The precision is "
        "{tp} / ({tp} + {fp}) = {answer}.",
        positives=positives,
        negatives=negatives,
        percent=100 * recall,
        recall=recall,
        fpr=fpr,
        tp=tp,
        fp=fp,
    )


@kind(WALK)
def flags_from_a_pr_curve(rng: Random) -> Problem | None:
    recalls, positives = grid(0.2, 1, 0.2), rng.randrange(50, 500, 50)
    precisions = sorted(rng.sample(grid(0.1, 0.9, 0.1), 5), reverse=True)
    recall, precision = rng.choice([*zip(recalls, precisions)][:-1])
    tp = recall * positives
    if round(tp / precision, 6) % 1:
        return None
    return number(
        "Each point is one threshold of a model, in a test with {positives} {positive} {cases} and "
        "many {negative} ones. We choose the point that finds {percent}% of the {positive} ones. "
        "How many {cases} are flagged there in all?",
        chart=Chart(
            Axis("Recall", grid(0, 1, 0.2)),
            Axis("Precision", grid(0, 1, 0.1)),
            [Series("", recalls, precisions, "dots")],
        ),
        answer=tp / precision,
        slips={
            "Those are only the hits. The false alarms are flagged too.": tp,
            "Those are only the false alarms. The hits are flagged too.": tp / precision - tp,
            "That multiplies the hits by the precision. Divide by it.": tp * precision,
        },
        working="There are {recall} × {positives} = {tp} hits. The precision there is "
        "{precision}, and it is the hits divided by the flags. So there are {tp} / {precision} = "
        "{answer} flags.",
        positives=positives,
        percent=100 * recall,
        recall=recall,
        precision=precision,
        tp=tp,
    )


@kind("So who is right?")
def claim_about_another_prevalence(rng: Random) -> Problem:
    percent = rng.randint(1, 5)
    return claim(
        rng,
        "A colleague tested a model on {cases} of which half are {positive}. Its AUC was {auc}, "
        "and its precision was {precision}. In use, each class will look just as it did in the "
        "test, but only {percent}% of the {cases} will be {positive}.",
        Statement(
            "In use, we should expect an AUC that is close to {auc}.",
            "In use, we should expect an AUC that is far below {auc}.",
            "Recall and the false positive rate are each out of one class, so the ROC curve "
            "doesn't depend on the mix.",
        ),
        Statement(
            "In use, at the same threshold, the precision will be far below {precision}.",
            "In use, at the same threshold, the precision will be close to {precision}.",
            "There will be {times} times as many negatives for each positive, and so {times} times "
            "as many false alarms for each hit.",
            RARE,
        ),
        Statement(
            "In use, random scores would get an average precision of about {prevalence}.",
            "In use, random scores would get an average precision of about 0.5.",
            "Random flags are right as often as positives occur. So the baseline of a PR curve is "
            "the prevalence, {prevalence}.",
            WALK,
        ),
        auc=share(rng, 85, 94),
        precision=share(rng, 76, 84),
        percent=percent,
        prevalence=percent / 100,
        times=(100 - percent) / percent,
    )

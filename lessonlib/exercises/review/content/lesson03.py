"""Questions on the four counts, and on what each rate is out of."""

from random import Random
from typing import Any

from ..charts import Axis, Chart, Series, grid
from ..kinds import Problem, Statement, claim, four_counts, kind, number

OUT_OF_WHAT, DOING_NOTHING = "Out of what?", "A model that loses to doing nothing"


def _named(tp: int, fp: int, fn: int, tn: int) -> dict[str, Any]:
    """The four counts and their totals, under the names that the texts below use."""
    totals = {"n": tp + fp + fn + tn, "positives": tp + fn, "negatives": fp + tn}
    return totals | {"tp": tp, "fp": fp, "fn": fn, "tn": tn, "flagged": tp + fp, "left": fn + tn}


@kind(OUT_OF_WHAT)
def believe_a_flag(rng: Random) -> Problem:
    tp, fp, fn, tn = four_counts(rng)
    return number(
        "In a test, a model flagged {tp} of the {positives} {positive} {cases}, and {fp} of the "
        "{negatives} {negative} ones. We pick one of the flagged {cases} at random. What is the "
        "chance that this one is really {positive}?",
        answer=tp / (tp + fp),
        slips={
            "That is the recall, which is out of the {positive} {cases}.": tp / (tp + fn),
            "That is the specificity, which is out of the {negative} {cases}.": tn / (fp + tn),
        },
        working="This is the precision, which is out of the flags: {tp} / ({tp} + {fp}) = "
        "{answer}.",
        **_named(tp, fp, fn, tn),
    )


@kind(OUT_OF_WHAT)
def trouble_a_negative(rng: Random) -> Problem:
    tp, fp, fn, tn = four_counts(rng)
    return number(
        "Of {n} {cases}, {positives} are {positive}. A model flags {flagged} {cases}, and {tp} of "
        "those are {positive}. What share of the {negative} {cases} does it flag?",
        answer=fp / (fp + tn),
        slips={
            "That is the share of the flags that are wrong, which is 1 − precision.": (
                fp / (tp + fp)
            ),
            "That is out of all the {cases}, and not only the {negative} ones.": (
                fp / (tp + fp + fn + tn)
            ),
            "That is the specificity, which is the share that it does not flag.": tn / (fp + tn),
        },
        working="There are {flagged} − {tp} = {fp} false alarms, among {n} − {positives} = "
        "{negatives} negatives. So the false positive rate is {fp} / {negatives} = {answer}.",
        **_named(tp, fp, fn, tn),
    )


@kind(OUT_OF_WHAT)
def trust_a_pass(rng: Random) -> Problem:
    tp, fp, fn, tn = four_counts(rng)
    return number(
        "A model was tested on {positives} {positive} {cases} and {negatives} {negative} ones. It "
        "had {fn} misses and {fp} false alarms. Of the {cases} that it did not flag, what share "
        "are {positive}?",
        answer=fn / (fn + tn),
        slips={
            "That is out of the {positive} {cases}, so it is 1 − recall.": fn / (tp + fn),
            "That is the share that are {negative}, which is the NPV.": tn / (fn + tn),
            "That is out of all the {cases}, flagged or not.": fn / (tp + fp + fn + tn),
        },
        working="It did not flag {fn} positives and {negatives} − {fp} = {tn} negatives. So the "
        "share is {fn} / {left} = {answer}, which is 1 − NPV.",
        **_named(tp, fp, fn, tn),
    )


@kind("Four things can happen")
def count_in_a_picture(rng: Random) -> Problem | None:
    scores, threshold = grid(0.05, 0.95, 0.1), rng.choice([0.3, 0.4, 0.5, 0.6])
    positives = sorted(rng.sample(scores[1:], rng.randint(5, 7)))
    negatives = sorted(rng.sample(scores[:-2], rng.randint(5, 7)))
    tp, fp = (sum(score > threshold for score in row) for row in (positives, negatives))
    fn, tn = len(positives) - tp, len(negatives) - fp
    if not (tp and fp and fn and tn) or tp / (tp + fn) == threshold:
        return None
    return number(
        "Each mark is one {case}. The model flags those whose score reaches the threshold. What "
        "share of the {positive} {cases} does it find?",
        chart=Chart(
            Axis("Score", grid(0, 1, 0.2)),
            Axis("True class", [0, 1], ["{negative}", "{positive}"]),
            [
                Series("", positives, [1] * len(positives), "positive"),
                Series("", negatives, [0] * len(negatives), "negative"),
                Series("Threshold", [threshold] * 2, [-0.5, 1.5], "line"),
            ],
        ),
        answer=tp / (tp + fn),
        slips={
            "That is the precision, which is out of the flags.": tp / (tp + fp),
            "That is the share that it misses. The flags are to the right of the line.": (
                fn / (tp + fn)
            ),
        },
        working="The upper row has {positives} marks, and {tp} of them are to the right of the "
        "line. So the recall is {tp} / {positives} = {answer}.",
        **_named(tp, fp, fn, tn),
    )


@kind(DOING_NOTHING)
def claim_about_counts(rng: Random) -> Problem:
    positives, n = rng.choice([20, 25, 40, 50]), 1000
    tp = round(positives * rng.choice([0.6, 0.8]))
    fp, fn = tp + rng.randint(5, 25), positives - tp
    return claim(
        rng,
        "A colleague's model was tested on {n} {cases}, of which {positives} are {positive}. It "
        "flagged {flagged}, and {tp} of those are {positive}.",
        Statement(
            "Its accuracy is {accuracy}, but that number alone doesn't show that it is useful.",
            "Its accuracy is {accuracy}, and that number alone is enough to show that it is "
            "useful.",
            "The baseline of flagging nothing has an accuracy of {negatives} / {n} = {baseline}.",
        ),
        Statement(
            "When it raises a flag, the chance that the flag is right is about {precision}.",
            "When it raises a flag, the chance that the flag is right is about {recall}.",
            "The precision is {tp} / {flagged} = {precision}. The recall is {tp} / {positives} = "
            "{recall}.",
            OUT_OF_WHAT,
        ),
        Statement(
            "If we lower the threshold on these {cases}, the recall can't fall.",
            "If we lower the threshold on these {cases}, the precision can't fall.",
            "A lower threshold keeps all {tp} hits, so the recall can't fall. But the new flags "
            "may be false alarms, so the precision can.",
            "Recall or precision?",
        ),
        accuracy=1 - (fp + fn) / n,
        baseline=1 - positives / n,
        precision=tp / (tp + fp),
        recall=tp / positives,
        **_named(tp, fp, fn, n - positives - fp),
    )

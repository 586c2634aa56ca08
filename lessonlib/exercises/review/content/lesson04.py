"""Questions on measures that sum up the counts in one number."""

from random import Random

from ..kinds import Problem, Statement, claim, four_counts, kind, number, share

HARMONIC, WORSE = "An average that the weaker number decides", "When one mistake is worse"
WHOLE_MATRIX = 'A tempting mistake: "F1 sums up the whole matrix"'


@kind(HARMONIC)
def from_the_counts(rng: Random) -> Problem:
    tp, fp, fn, tn = four_counts(rng)
    return number(
        "A model flags {tp} {positive} {cases} and {fp} {negative} ones. It does not flag the "
        "other {fn} {positive} {cases} and {tn} {negative} ones. The client's contract asks for "
        "its F1. What is it?",
        answer=2 * tp / (2 * tp + fp + fn),
        slips={
            "That is the precision. F1 also depends on the recall.": tp / (tp + fp),
            "That is the plain mean of precision and recall. F1 is their harmonic mean.": (
                (tp / (tp + fp) + tp / (tp + fn)) / 2
            ),
            "The hits count twice, once for the precision and once for the recall.": (
                tp / (tp + fp + fn)
            ),
            "That is the accuracy. F1 doesn't use TN.": (tp + tn) / (tp + fp + fn + tn),
        },
        working="F1 = 2 TP / (2 TP + FN + FP) = {twice} / ({twice} + {fn} + {fp}) = {answer}.",
        tp=tp,
        fp=fp,
        fn=fn,
        tn=tn,
        twice=2 * tp,
    )


@kind(WORSE)
def misses_weigh_more(rng: Random) -> Problem:
    (tp, fp, fn, _), weight = four_counts(rng), rng.choice([4, 9])

    def f_score(weight: float) -> float:
        return (1 + weight) * tp / ((1 + weight) * tp + weight * fn + fp)

    return number(
        "A model that finds {positive} {cases} has {tp} hits, {fn} misses and {fp} false alarms. "
        "The client wants an F-score in which each miss has {weight} times the weight of a false "
        "alarm. What is that score?",
        answer=f_score(weight),
        slips={
            "That is F1, which gives the two mistakes the same weight.": f_score(1),
            "That gives the extra weight to the false alarms.": f_score(1 / weight),
            "That takes β as {weight}. The weight of a miss is β², so β is {beta}.": (
                f_score(weight**2)
            ),
        },
        working="This is F-beta, with β² = {weight}. The numerator is (1 + {weight}) × {tp} = "
        "{top}. So it is {top} / ({top} + {weight} × {fn} + {fp}) = {answer}.",
        tp=tp,
        fp=fp,
        fn=fn,
        weight=weight,
        beta=weight**0.5,
        top=(1 + weight) * tp,
    )


@kind(WHOLE_MATRIX)
def equal_classes(rng: Random) -> Problem:
    tp, fp, fn, tn = four_counts(rng)
    recall, specificity = tp / (tp + fn), tn / (fp + tn)
    return number(
        "A model is right about {tp} of {positives} {positive} {cases}, and {tn} of {negatives} "
        "{negative} ones. What accuracy would you expect if the two classes were equally common?",
        answer=(recall + specificity) / 2,
        slips={
            "That is the accuracy on this test set, where the larger class decides.": (
                (tp + tn) / (tp + fp + fn + tn)
            ),
            "That is the recall, which leaves out the {negative} {cases}.": recall,
        },
        working="This is the balanced accuracy, the mean of recall and specificity: ({tp} / "
        "{positives} + {tn} / {negatives}) / 2 = {answer}.",
        tp=tp,
        tn=tn,
        positives=tp + fn,
        negatives=fp + tn,
    )


@kind("Averaging over several classes")
def a_vote_for_each_class(rng: Random) -> Problem:
    a, b, c = rng.randrange(500, 1000, 100), rng.randrange(60, 200, 20), rng.randrange(10, 50, 10)
    fa, fb, fc = share(rng, 88, 97), share(rng, 55, 80), share(rng, 10, 40)
    return number(
        "A model sorts {cases} into three classes, which have {a}, {b} and {c} members. Its F1 "
        "scores for them are {fa}, {fb} and {fc}. The client cares equally about each class, and "
        "wants one average F1. What do you report?",
        answer=(fa + fb + fc) / 3,
        slips={
            "That is the weighted average, which lets the largest class decide.": (
                (a * fa + b * fb + c * fc) / (a + b + c)
            )
        },
        working="Each class has one vote in the macro average: ({fa} + {fb} + {fc}) / 3 = "
        "{answer}.",
        a=a,
        b=b,
        c=c,
        fa=fa,
        fb=fb,
        fc=fc,
    )


@kind(HARMONIC)
def claim_about_f_scores(rng: Random) -> Problem:
    p, r = rng.sample([share(rng, 10, 30, 5), share(rng, 80, 95, 5)], 2)
    return claim(
        rng,
        "A colleague's model finds {positive} {cases}. It has a precision of {p} and a recall of "
        "{r}.",
        Statement(
            "From those two rates, I work out that its F1 is {f1}.",
            "From those two rates, I work out that its F1 is {mean}.",
            "F1 is the harmonic mean, 2 × {p} × {r} / ({p} + {r}) = {f1}. The plain mean is "
            "{mean}.",
        ),
        Statement(
            "If we add {more} {negative} {cases}, and it flags none of them, its F1 won't change.",
            "If we add {more} {negative} {cases}, and it flags none of them, its F1 will go up.",
            "Those {more} are true negatives, and F1 doesn't use TN.",
            WHOLE_MATRIX,
        ),
        Statement(
            "Misses worry us more than false alarms, so F2 suits us better than F0.5.",
            "Misses worry us more than false alarms, so F0.5 suits us better than F2.",
            "A miss has β² times the weight of a false alarm, so a β above 1 favours recall.",
            WORSE,
        ),
        p=p,
        r=r,
        f1=2 * p * r / (p + r),
        mean=(p + r) / 2,
        more=rng.randrange(200, 1000, 100),
    )

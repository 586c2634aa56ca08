"""Questions on comparing labels, on refusals and on judges."""

from math import comb
from random import Random

from ..kinds import Problem, Statement, claim, kind, number, share

JUDGE = "A judge is a classifier"


@kind("McNemar's test, by hand")
def where_they_disagree(rng: Random) -> Problem:
    few, many = rng.randint(1, 2), rng.randint(5, 8)
    n, both = few + many, rng.randrange(60, 160, 10)
    ways = sum(comb(n, k) for k in range(few + 1))
    return number(
        "Two prompts label the same reports about {cases}. Both are right on {both}, and both are "
        "wrong on {neither}. Only the old one is right on {few}, and only the new one on {many}. "
        "If they were equally good, what is the chance of a split at least that uneven, either "
        "way?",
        answer=2 * ways / 2**n,
        slips={
            "That is the old prompt's share of the disagreements, and not the chance of such a "
            "split.": (few / n),
            "That counts only one direction. The old prompt could have led by as much.": (
                ways / 2**n
            ),
            "That counts only this very split, and not those that are more uneven.": (
                2 * comb(n, few) / 2**n
            ),
        },
        working="This is McNemar's test. Only the {n} reports on which they differ count, and each "
        "is like the toss of a coin. Of the {all} ways for the coins to fall, {sum} = {ways} give "
        "at most {few} to the old prompt. So the p-value is 2 × {ways} / {all} = {answer}.",
        both=both,
        neither=rng.randint(5, 20),
        few=few,
        many=many,
        n=n,
        all=2**n,
        ways=ways,
        sum=" + ".join(str(comb(n, k)) for k in range(few + 1)),
    )


@kind("A tempting mistake: leaving out the refusals")
def refusals_count(rng: Random) -> Problem:
    n, rate = rng.randrange(200, 2000, 200), share(rng, 70, 95, 5)
    declined = round(n * share(rng, 10, 30, 10))
    hits = (n - declined) * rate
    return number(
        "A language model was asked to label {n} reports about {cases}, and declined to label "
        "{declined}. It was right on {right}% of the rest. Another model always answers. For a "
        "comparison on all {n}, in which only a right label is of any use, what accuracy do you "
        "give the first model?",
        answer=hits / n,
        slips={
            "That leaves out the refusals, which may be the hardest reports.": rate,
            "That counts each refusal as a right answer.": (hits + declined) / n,
        },
        working="It answered {answered}, and was right on {answered} × {rate} = {hits}. The "
        "refusals stay in, so its accuracy is {hits} / {n} = {answer}.",
        n=n,
        declined=declined,
        right=100 * rate,
        rate=rate,
        answered=n - declined,
        hits=hits,
    )


@kind("Agreement, and kappa")
def beyond_chance(rng: Random) -> Problem:
    both, first, second = rng.randint(5, 15), rng.randint(3, 10), rng.randint(3, 10)
    a, b, agreement = (both + first) / 100, (both + second) / 100, 1 - (first + second) / 100
    chance = a * b + (1 - a) * (1 - b)
    return number(
        "Two people label 100 {cases}. The first calls {first} of them {positive}, and the second "
        "calls {second} {positive}. They give the same label to {same}. What is their agreement "
        "after allowing for chance, on a scale where chance gets 0 and perfect agreement gets 1?",
        answer=(agreement - chance) / (1 - chance),
        slips={
            "That is the agreement that chance alone would give.": chance,
            "That is the plain agreement, and chance alone would give most of it.": agreement,
            "That takes the chance level as 0.5, but both people use one label far more often.": (
                2 * agreement - 1
            ),
            "That is how far they are above chance. Divide it by how far they could be.": (
                agreement - chance
            ),
        },
        working="By chance they would agree on {a} × {b} + {not_a} × {not_b} of the labels, which "
        "is about {chance}. Cohen's kappa is ({agreement} − chance) / (1 − chance) = {answer}.",
        first=both + first,
        second=both + second,
        same=100 * agreement,
        a=a,
        b=b,
        not_a=1 - a,
        not_b=1 - b,
        agreement=agreement,
        chance=chance,
    )


@kind(JUDGE)
def correct_a_judge(rng: Random) -> Problem:
    recall, fpr, reported = share(rng, 80, 95, 5), share(rng, 10, 30, 5), share(rng, 40, 75, 5)
    return number(
        "A model labels {cases} for us. It calls {recall}% of the {positive} ones {positive}, and "
        "also {fpr}% of the {negative} ones. In a large new batch, it calls {reported}% "
        "{positive}. If it behaves as before, what share of that batch is really {positive}?",
        answer=(reported - fpr) / (recall - fpr),
        slips={
            "That is the share that the model reports, which includes its mistakes.": reported,
            "That subtracts the false positive rate. Now divide by recall − FPR.": reported - fpr,
            "That allows for the misses, but not for the false alarms.": reported / recall,
        },
        working="The reported share is true × recall + (1 − true) × FPR. So the true share is "
        "({q} − {f}) / ({r} − {f}) = {answer}.",
        recall=100 * recall,
        fpr=100 * fpr,
        reported=100 * reported,
        r=recall,
        f=fpr,
        q=reported,
    )


@kind(JUDGE)
def claim_about_a_judge(rng: Random) -> Problem:
    recall, fpr, true = (
        rng.randrange(90, 100, 5),
        rng.randrange(30, 50, 10),
        rng.randrange(20, 60, 20),
    )
    return claim(
        rng,
        "A colleague has a language model judge a chatbot's answers. On answers that people have "
        "checked, the judge passes {recall}% of the good ones and {fpr}% of the bad ones. In a "
        "large new batch from the same chatbot, it passes {reported}%.",
        Statement(
            "Our best estimate is that {true}% of the answers in the new batch are good.",
            "Our best estimate is that {reported}% of the answers in the new batch are good.",
            "Correct for the judge's mistakes: ({reported} − {fpr}) / ({recall} − {fpr}) is "
            "{true}%.",
        ),
        Statement(
            "A batch {times} times as large would leave the bias in the judge's pass rate as it "
            "is.",
            "A batch {times} times as large would remove most of the bias in the judge's pass "
            "rate.",
            "More answers reduce sampling error. The judge would still pass {fpr}% of the bad "
            "ones.",
        ),
        Statement(
            "For another chatbot, we should measure the same judge's two rates again.",
            "For another chatbot, we should use the same judge's two rates as they are.",
            "Another chatbot's bad answers may be more convincing, so the {fpr}% may not hold.",
        ),
        recall=recall,
        fpr=fpr,
        true=true,
        reported=(true * recall + (100 - true) * fpr) / 100,
        times=rng.choice([10, 20, 100]),
    )

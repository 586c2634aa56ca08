"""Questions on costs and thresholds."""

from random import Random

from ..charts import Axis, Chart, Series, grid
from ..kinds import Problem, Statement, claim, four_counts, kind, number, share

COSTS, DECIDE = "What each mistake costs", "Let the costs decide"


def _costs(rng: Random) -> tuple[int, int]:
    """The cost of a false alarm, and the larger cost of a miss."""
    return rng.randint(2, 6), rng.randrange(20, 65, 5)


@kind(DECIDE)
def when_to_act(rng: Random) -> Problem:
    alarm, miss = _costs(rng)
    return number(
        "Missing one {positive} {case} costs {miss}, and flagging one {negative} {case} costs "
        "{alarm}. Right decisions cost nothing, and the model's probabilities can be trusted. "
        "Above what probability is flagging the cheaper choice?",
        answer=alarm / (alarm + miss),
        slips={
            "That has the costs the wrong way round. A costly miss lowers the threshold.": (
                miss / (alarm + miss)
            ),
            "That is the ratio of the costs, which gives the odds and not the probability.": (
                alarm / miss
            ),
            "A threshold of 0.5 is right only if the two mistakes cost the same.": 0.5,
        },
        working="On average, not flagging costs {miss} × p, and flagging costs {alarm} × (1 − p). "
        "Those are equal at the threshold p = {alarm} / ({alarm} + {miss}) = {answer}.",
        alarm=alarm,
        miss=miss,
    )


@kind(COSTS)
def cost_of_a_case(rng: Random) -> Problem:
    (tp, fp, fn, tn), (alarm, miss) = four_counts(rng), _costs(rng)
    n, total = tp + fp + fn + tn, miss * fn + alarm * fp
    return number(
        "Of {n} {cases}, {positives} are {positive}. A model finds {tp} of those, and also flags "
        "{fp} {negative} ones. A miss costs {miss}, a false alarm costs {alarm}, and nothing else "
        "costs anything. What is the mean cost for each {case}?",
        answer=total / n,
        slips={
            "That is the total. Divide it by the number of {cases}.": total,
            "That gives each mistake the other one's cost.": (alarm * fn + miss * fp) / n,
            "That charges for the hits. The misses are those that it didn't find.": (
                (miss * tp + alarm * fp) / n
            ),
        },
        working="There are {positives} − {tp} = {fn} misses. So the mean cost is ({miss} × {fn} + "
        "{alarm} × {fp}) / {n} = {answer}.",
        n=n,
        positives=tp + fn,
        tp=tp,
        fp=fp,
        fn=fn,
        alarm=alarm,
        miss=miss,
    )


@kind(COSTS)
def the_cost_to_beat(rng: Random) -> Problem:
    (alarm, miss), percent = _costs(rng), rng.choice([2, 4, 5, 10, 20, 25, 30])
    nothing, everything = miss * percent / 100, alarm * (100 - percent) / 100
    return number(
        "Of our {cases}, {percent}% are {positive}. A miss costs {miss}, a false alarm costs "
        "{alarm}, and nothing else costs anything. We know nothing else about any {case}. What is "
        "the lowest mean cost for each {case} that we can get with no model?",
        answer=min(nothing, everything),
        slips={
            "That is one policy with no model, but the opposite one is cheaper.": (
                max(nothing, everything)
            )
        },
        working="Flagging none costs {miss} × {prevalence} = {nothing}. Flagging all costs {alarm} "
        "× {rest} = {everything}. So the baseline that a model must beat is {answer}.",
        alarm=alarm,
        miss=miss,
        percent=percent,
        prevalence=percent / 100,
        rest=1 - percent / 100,
        nothing=nothing,
        everything=everything,
    )


@kind(DECIDE)
def cheapest_in_a_picture(rng: Random) -> Problem:
    thresholds, miss, best = grid(0.1, 0.5, 0.1), rng.randint(2, 5), rng.randrange(4)
    while True:  # until that threshold is the cheapest, and just one other has the fewest mistakes
        fps = sorted(rng.sample(range(0, 110, 10), 5), reverse=True)
        fns = sorted(rng.choices(range(0, 70, 10), k=5))
        costs, mistakes = ([fp + weight * fn for fp, fn in zip(fps, fns)] for weight in (miss, 1))
        is_unique = costs.count(min(costs)) == mistakes.count(min(mistakes)) == 1
        if is_unique and costs[best] == min(costs) and mistakes[best] > min(mistakes):
            break
    return number(
        "Here are a model's mistakes in finding {positive} {cases}, at five thresholds. A miss "
        "costs {miss}, and a false alarm costs 1. Which of the five thresholds would you choose?",
        chart=Chart(
            Axis("Threshold", thresholds),
            Axis("Number of mistakes", range(0, 110, 10)),
            [Series("False alarms", thresholds, fps), Series("Misses", thresholds, fns, "second")],
        ),
        answer=thresholds[best],
        slips={
            "That has the fewest mistakes, but the two kinds don't cost the same.": (
                thresholds[mistakes.index(min(mistakes))]
            )
        },
        working="At each threshold, work out false alarms + {miss} × misses. From left to right, "
        "that gives {costs}. The lowest cost is at {answer}.",
        miss=miss,
        costs=", ".join(map(str, costs)),
    )


@kind(DECIDE)
def claim_about_a_threshold(rng: Random) -> Problem:
    (alarm, miss), p = _costs(rng), share(rng, 25, 40, 5)
    return claim(
        rng,
        "A colleague's model gives trustworthy probabilities that {cases} are {positive}. A miss "
        "costs {miss}, a false alarm costs {alarm}, and right decisions cost nothing.",
        Statement(
            "At a probability of {p} we should flag, although that {case} is probably {negative}.",
            "At a probability of {p} we shouldn't flag, since that {case} is probably {negative}.",
            "Flagging is cheaper above {alarm} / ({alarm} + {miss}) = {threshold}, and {p} is "
            "above that.",
        ),
        Statement(
            "Choosing the threshold with the best F1 takes no account of our two costs.",
            "Choosing the threshold with the best F1 takes account of both of our costs.",
            "F1 uses only the counts, and not our costs of {miss} and {alarm}. So its best "
            "threshold may not be the cheapest.",
            "When nobody will name the costs",
        ),
        Statement(
            "If I search {rows} rows for the cheapest threshold, its cost will tend to be higher "
            "on new rows.",
            "If I search {rows} rows for the cheapest threshold, its cost will tend to be the same "
            "on new rows.",
            "A threshold can do best on {rows} rows partly by chance. That is selection bias, so "
            "report its cost on other rows.",
            'A tempting mistake: "the cost at the best threshold is what we will pay"',
        ),
        alarm=alarm,
        miss=miss,
        p=p,
        threshold=alarm / (alarm + miss),
        rows=rng.randrange(100, 400, 50),
    )

"""Questions on decision boundaries, and on choosing a model."""

from math import exp, log
from random import Random

from ..charts import Axis, Chart, Series, grid
from ..kinds import Problem, Statement, claim, kind, number, share

BEST_FIT = 'A tempting mistake: "the best fit is the best model"'


@kind("Logistic regression from scratch")
def probability_from_weights(rng: Random) -> Problem | None:
    w1, w2, b = rng.choice([0.5, 1, 1.5, 2]), rng.choice([-0.5, -1, -2]), rng.choice([-2, -1, 1])
    x1, x2 = rng.randint(1, 4), rng.randint(1, 3)
    z = w1 * x1 + w2 * x2 + b
    if abs(z) > 2.5:
        return None
    return number(
        "A logistic regression has the weights {w1} and {w2}, and the intercept {b}. For one "
        "{case}, the two features are {x1} and {x2}. What probability does the model give that "
        "this {case} is {positive}?",
        answer=1 / (1 + exp(-z)),
        slips={
            "That is z, the weighted sum. The sigmoid turns it into a probability.": z,
            "That leaves out the intercept.": 1 / (1 + exp(b - z)),
            "That is the probability of the other class. Check the sign before z.": (
                1 / (1 + exp(z))
            ),
        },
        working="First, z = {w1} × {x1} + ({w2}) × {x2} + ({b}) = {z}. Then the sigmoid gives "
        "1 / (1 + exp(−z)) = {answer}.",
        w1=w1,
        w2=w2,
        b=b,
        x1=x1,
        x2=x2,
        z=z,
    )


@kind("Logistic regression from scratch")
def where_the_answer_changes(rng: Random) -> Problem:
    w, b, t = rng.choice([0.5, 0.8, 2, 2.5]), rng.randint(-7, -3), rng.choice([0.1, 0.2, 0.8, 0.9])
    z = log(t / (1 - t))
    return number(
        "A logistic regression has one feature, with the weight {w} and the intercept {b}. It "
        "flags {cases} whose probability of being {positive} is at least {t}. At what value of the "
        "feature does its decision change?",
        answer=(z - b) / w,
        slips={
            "That is z, the log-odds of the threshold. Now solve for the feature.": z,
            "That is where z is 0, which is the boundary for a threshold of 0.5.": -b / w,
            "That sets z equal to the threshold, but the threshold is a probability.": (t - b) / w,
        },
        working="A probability of {t} needs z = ln({t} / {rest}) = {z}. So {w} × x + ({b}) = {z} "
        "on the decision boundary, and x = {answer}.",
        w=w,
        b=b,
        t=t,
        z=z,
        rest=1 - t,
    )


@kind(BEST_FIT)
def choose_a_depth(rng: Random) -> Problem:
    depths, best, peak = range(1, 9), rng.randint(3, 6), share(rng, 80, 86)
    validation = [round(peak - (0.03 if d < best else 0.02) * abs(d - best), 2) for d in depths]
    start = validation[0] + 0.01
    training = [round(1 - (1 - start) * ((8 - d) / 7) ** 1.3, 2) for d in depths]
    return number(
        "We fitted decision trees of eight depths, to tell {positive} {cases} from {negative} "
        "ones. Which depth would you use for new {cases}?",
        chart=Chart(
            Axis("Depth of the tree", depths),
            Axis("Accuracy", grid(0.6, 1, 0.1)),
            [
                Series("Training set", depths, training),
                Series("Validation set", depths, validation, "second"),
            ],
        ),
        answer=best,
        slips={
            "That tree is the best on the rows that it was fitted to, because it overfits.": 8,
            "That tree has the smallest gap, but it underfits. Both of its scores are low.": 1,
        },
        working="Choose by the validation score, since that comes from rows that the tree has not "
        "seen. It is highest at a depth of {answer}, where it is {peak}.",
        peak=peak,
    )


@kind(BEST_FIT)
def claim_about_a_choice(rng: Random) -> Problem:
    a, b = share(rng, 89, 93), share(rng, 78, 84)
    return claim(
        rng,
        "A colleague tried {models} models for finding {positive} {cases}. Model X has an accuracy "
        "of {a_train} on the training set, and {a} on the validation set. Model Y has {b_train} "
        "and {b}. No model beat X on the validation set.",
        Statement(
            "Of these two, we should use X, since its validation accuracy is the higher.",
            "Of these two, we should use Y, since its two accuracies are so close together.",
            "Choose by the validation score, {a} against {b}, and not by the size of the gap.",
        ),
        Statement(
            "The best validation accuracy of so many models tends to be a little too high.",
            "The best validation accuracy of so many models is an unbiased estimate to report.",
            "The best of {models} scores has selection bias, so report from a fresh test set.",
        ),
        Statement(
            "The {a_train} on the training set says little about how X will do on new {cases}.",
            "The {a_train} on the training set is the accuracy to expect of X on new {cases}.",
            "X has seen its training rows. On rows that it had not seen, it got only {a}.",
        ),
        models=rng.randrange(20, 90, 10),
        a=a,
        b=b,
        a_train=share(rng, 98, 99),
        b_train=b + 0.01,
    )

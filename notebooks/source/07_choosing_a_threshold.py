# %% [markdown]
"""
# 07 · Choosing a threshold

A curve shows every threshold, but a bank has to say yes or no to each applicant. **Where should the
line go?** If you call `predict`, it usually goes at a probability of 0.5, and you may not notice that anything was decided. In
this lesson that default will cost more than having no model at all, and we will find better ways to
choose.

*Opened this notebook on its own, as on Colab? First run `%pip install PATH`, where PATH is the course's folder or zip file.*
"""

# %%
import numpy as np
import pandas as pd

from lessonlib import Sweep, datasets, plots
from lessonlib.exercises import lesson07

lesson07.prediction()

# %% [markdown]
"""
## A thousand loans

The German credit data describes 1,000 borrowers, 300 of whom turned out to be bad risks. Those are our
positives, so to *flag* an applicant is to refuse the loan. As in lesson 06, we get an out-of-fold
probability for everyone. (`get_dummies` turns each coded column into columns of 0s and 1s.)
"""

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

loans = datasets.german_credit()
X, bad = pd.get_dummies(loans.drop(columns="risk")), loans.risk == "bad"
model = make_pipeline(StandardScaler(), LogisticRegression())
folds = StratifiedKFold(5, shuffle=True, random_state=0)
p = cross_val_predict(model, X, bad, cv=folds, method="predict_proba")[:, 1]
sweep = Sweep.from_scores(bad, p)
sweep

# %% [markdown]
"""
This data comes with a price list. Lending to a bad risk, a miss, costs **5**. Refusing a good one, a
false alarm, costs **1**. So we can work out what any policy costs for each applicant.
"""


# %%
def cost(counts):
    return (1 * counts.fp + 5 * counts.fn) / counts.total


for policy, threshold in [("lend to all", np.inf), ("cut at 0.5", 0.5), ("refuse all", 0)]:
    counts = sweep.at(threshold)
    print(f"{policy:>11}: accuracy {counts.accuracy:.2f}, cost {cost(counts):.2f}")

# %% [markdown]
r"""
The model at 0.5 is the most accurate of the three. Yet it costs about 0.90 an applicant, when the bank
could shut its doors for 0.70. The model is fine. The threshold is wrong.

## Let the costs decide

Think about one applicant, whose probability of being a bad risk is $p$.

- If we lend, we lose 5 with probability $p$. On average that is $5p$.
- If we refuse, we lose 1 with probability $1 - p$. On average that is $1 - p$.

We should refuse when $5p \ge 1 - p$, which is when $p \ge 1/6$. With any two costs, the same argument
gives

$$\text{threshold} = \frac{\text{cost of a false alarm}}{\text{cost of a false alarm} + \text{cost of a miss}}$$

So the formula gives 0.5 in one special case: when the two mistakes cost the same.

That argument trusts the probabilities. If a model's 0.2 really means 0.5, the formula points to the wrong
place, whatever the costs. There is a second way, which needs no such trust: price every threshold, and
take the cheapest. A sweep's counts are arrays, so our `cost` does them all at once.
"""

# %% alt="Cost against threshold. It is least, at 0.52 a case, at a threshold of 0.128. Above about 0.37 the model costs more than flagging everything."
costs = cost(sweep.confusion)
print(f"by theory: threshold {1 / 6:.3f}, cost {cost(sweep.at(1 / 6)):.2f}")
print(f"by search: threshold {sweep.thresholds[costs.argmin()]:.3f}, cost {costs.min():.2f}")

ax = plots.cost_curve(sweep, fp_cost=1, fn_cost=5)
_ = ax.set(title="The model pays its way only at low thresholds")

# %% [markdown]
"""
The two answers are close, and both comfortably beat refusing everyone, the dotted line. Notice how flat
and bumpy the bottom of the valley is. Being in the valley matters a great deal. Which bump is lowest is
mostly luck.

The explorer below draws the same valley, with a ring at its lowest point, and lets you change the costs.

1. Drag to the right until the model costs more than refusing everyone. How far did you get?
2. Make a miss cost 1. Where does the formula put the best threshold, and where is the ring?
3. Make a miss cost 50. Is the model still worth having?
"""

# %%
from lessonlib.widgets import ThresholdExplorer

shown = dict(panels=["roc"], rates=["recall", "precision", "fpr"])
explorer = ThresholdExplorer(sweep, threshold=0.17, fp_cost=1, fn_cost=5, **shown)
explorer

# %% [markdown]
"""
## When nobody will name the costs

Often you get a requirement instead of a price list, or nothing at all. These are the usual ways to choose.

- **A recall floor.** "We must catch 95% of the bad risks." Among the thresholds that do, take the one
  with the fewest false alarms.
- **An alert budget.** "We can flag at most 50." Take the best recall within that. Budgets are usual where
  each flag takes someone's time to check.
- **The best F1**, from lesson 04.
- **Youden's J**, which is recall − FPR: the point of the ROC curve that is highest above the diagonal.

`best_threshold` and `cheapest_threshold` try every threshold for you. Both take floors (`at_least`) and
ceilings (`at_most`) on any measure.
"""

# %%
from lessonlib import best_threshold, cheapest_threshold

choices = {
    "least cost": cheapest_threshold(sweep, fp_cost=1, fn_cost=5),
    "recall floor": best_threshold(sweep, "specificity", at_least={"recall": 0.95}),
    "alert budget": best_threshold(sweep, "recall", at_most={"flagged": 50}),
    "best F1": best_threshold(sweep, "f1"),
    "Youden": best_threshold(sweep, "youden"),
}

# %%
rows = {}
for rule, point in choices.items():
    c = point.confusion
    rows[rule] = [point.threshold, c.flagged, c.recall, c.precision, cost(c)]
columns = ["threshold", "flagged", "recall", "precision", "cost"]
pd.DataFrame.from_dict(rows, orient="index", columns=columns).round(2)

# %% [markdown]
"""
It is one model throughout, and it refuses anything from one applicant in twenty to three in four. Each
row is the right answer to a different question. Here F1 and Youden happen to agree, which they needn't.

Those two feel neutral, but they have only chosen the costs for you. With 300 positives and 700 negatives,
Youden's J is 1 − FN/300 − FP/700. It prices a miss at 2.3 false alarms, where the bank's price is 5. If you
can get even a rough ratio from the people who bear the costs, use it.

Not every threshold has such a price behind it. Stretch a rubber band over the ROC curve: that is the curve's
**convex hull**. Whatever the costs, a cheapest threshold lies at one of the corners that it touches.

People who work to a budget have two words of their own. The recall, set against the share of cases flagged, is
the **gain**. The precision divided by the prevalence is the **lift**: how many times better than flagging at
random. Plotted for every budget, they make a gains chart and a lift chart.
"""

# %%
c = choices["alert budget"].confusion
lift = c.precision / c.prevalence
print(f"flag the top {c.flagged / c.total:.0%}: gain {c.recall:.0%}, lift {lift:.1f}")

# %% [markdown]
"""
## A tempting mistake: "the cost at the best threshold is what we will pay"

The search found a lower cost than the theory did. But it tried a thousand thresholds and kept the
luckiest, and then we measured it on the very rows where it got lucky. Let's measure how much that
flatters. We choose a threshold on some of the applicants, try it on all the others, and repeat.
"""

# %%
from sklearn.model_selection import train_test_split


def promised_and_paid(size, seed):
    some, others = train_test_split(range(1000), train_size=size, stratify=bad, random_state=seed)
    point = cheapest_threshold(Sweep.from_scores(bad[some], p[some]), fp_cost=1, fn_cost=5)
    on_others = Sweep.from_scores(bad[others], p[others]).at(point.threshold)
    return cost(point.confusion), cost(on_others)


for size in [50, 150, 500]:
    promised, paid = np.mean([promised_and_paid(size, seed) for seed in range(200)], axis=0)
    print(f"chosen on {size:>3} rows: cost {promised:.2f} on those, {paid:.2f} on the others")

# %% [markdown]
"""
The fewer the rows, the better the promise and the worse the result. Even with 500 rows, the search does
no better on new applicants than the plain 1/6 did. Choosing a threshold is a kind of fitting, so it
follows the same rule: **choose on a validation set, and report on a test set.**

scikit-learn's `TunedThresholdClassifierCV` does the choosing by cross-validation inside the training
set, which leaves the test set clean. It wants a score to maximise, so we give it minus the cost. `scorer` makes one
from any function of the four counts, or from a name such as `"mcc"`.
"""

# %%
from sklearn.model_selection import TunedThresholdClassifierCV

from lessonlib.models import scorer

savings = scorer(lambda counts: -cost(counts))
X_train, X_test, bad_train, bad_test = train_test_split(X, bad, stratify=bad, random_state=0)
tuned = TunedThresholdClassifierCV(model, scoring=savings).fit(X_train, bad_train)
print(f"threshold {tuned.best_threshold_:.2f}, test cost {-savings(tuned, X_test, bad_test):.2f}")

# %% [markdown]
"""
Its `predict` now cuts at the tuned threshold. That test cost is fair, in that it doesn't flatter *on
average*. It rests on only 250 applicants, though, and this batch happens to be a cheap one. Lesson 09 is
about such luck.

## Who pays for the mistakes?

A cost for each applicant is an average, and averages hide people. Every false alarm is someone who would
have repaid, and was refused. Let's keep the threshold at 1/6 for everyone, and count by age.
"""

# %%
from lessonlib import rates_by_group

age_group = np.where(loans.age <= 25, "25 or under", "over 25")
by_age = rates_by_group(bad, p, age_group, threshold=1 / 6)
by_age["prevalence"] = (by_age.tp + by_age.fn) / by_age.cases
by_age[["cases", "prevalence", "recall", "fpr", "fpr_low", "fpr_high"]].round(2)

# %% [markdown]
"""
Among the *good* risks, about three in five of the young are refused, against two in five of the rest.
The last two columns give the range of rates that samples of this size leave plausible (lesson 09 explains
how). The two ranges don't even touch, so the gap is more than luck. Does it go away if we hide age from the model?
"""

# %%
blind = cross_val_predict(model, X.drop(columns="age"), bad, cv=folds, method="predict_proba")[:, 1]
rates_by_group(bad, blind, age_group, threshold=1 / 6)[["fpr", "fpr_low", "fpr_high"]].round(2)

# %% [markdown]
"""
Most of it stays. Bad risks really are commoner among the young, as the prevalence shows, and the young differ
in other columns too. So the model scores the whole group higher, including those who would repay. One threshold for everyone does
not mean the same error rates for everyone. Whether this gap is acceptable is a question of law and
values, which no metric settles. Your part is to measure it, and to show it to those who decide.

## Exercises

*Back after a break? Click the exercise that you had reached, and choose **Run → Run All Above Selected Cell**.*

**1. By hand.** A model flags machines for inspection. Its probabilities can be trusted. A needless inspection costs 10, and a missed fault
costs 90. At what probability should it flag? And if, over 1,000 machines, it raises 120 false alarms and
misses 5 faults, what is the cost for each machine?
"""

# %%
answer = {"threshold": ..., "cost": ...}
lesson07.by_hand.check(answer)

# %% [markdown]
"""
**2. The search.** Without using `Sweep`, return the least *total* cost that any threshold can reach.
"""


# %%
def least_cost(y_true, y_score, fp_cost, fn_cost):
    return ...


lesson07.least_cost.check(least_cost)

# %% [markdown]
"""
**3. A budget.** A branch with no model reviews its longest loans, by `duration_months`, and can review at
most 150 of these 1,000. Its rule must be "this many months or more", and it wants to catch as many bad
risks as it can. What is the shortest duration in `loans` that it will review, and what recall does it get?
"""

# %%
answer = {"months": ..., "recall": ...}
lesson07.within_budget.check(answer)

# %% [markdown]
"""
## Check your understanding
"""

# %%
lesson07.quiz()

# %% [markdown]
"""
## What to take away

- If the probabilities can be trusted, the costs give the threshold, and 0.5 is for equal costs.
- Start from the costs, or from a real constraint. F1 and Youden's J choose costs without telling you.
- Compare with the policies that need no model.
- Choose the threshold on some rows and report it on others, and look at the error rates by group.

The formula gave us 1/6 with no search at all, but it took the model's probabilities on trust. This
time that paid off. How could we have known beforehand?

**Next:** [08 · Calibration](08_calibration.ipynb) · [Glossary](glossary.ipynb) ·
[Which metric, when](which_metric.ipynb)

*Data: German credit by Hofmann (1994), from the UCI Machine Learning Repository, CC BY 4.0. The meaning
of its coded columns is disputed, so we don't interpret them.*
"""

# %% [markdown]
"""
# 07 · Choosing a threshold

A curve shows every threshold, but a bank has to say yes or no to each applicant. **Where should the
line go?** If you call `predict`, it usually goes at a probability of 0.5, and you may not notice that anything was decided. In
this lesson that default will cost more than having no model at all, and we will find better ways to
choose.

*The core takes about 40 minutes, and the optional sections at the end about 5 more. It builds on lesson [05](05_roc_construction.ipynb).*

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
positives, so to *flag* an applicant is to refuse the loan. By [cross-validation](primer.ipynb), each applicant gets a
probability from a model that was fitted to the others. (`get_dummies` turns each coded column into columns of 0s and 1s.)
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

That is 0.5 only when the two mistakes cost the same. The formula assumes that right decisions cost nothing. If they do cost something, use what each mistake costs
*beyond the right decision for that case*. Take another business, where every flagged payment gets a review that costs 10 and stops any fraud, and a missed fraud costs 20. A miss then costs only 10 more than a review would have, so the threshold is 1/2, and not 1/3.

The argument also trusts the probabilities. A second way needs no such trust: price every threshold, and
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
The two answers are close, and both comfortably beat refusing everyone, the dotted line. The bottom of the valley is flat and bumpy, and which bump is lowest is mostly luck.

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
<details><summary>Answers</summary>

1. To about 0.37.
2. The formula says 0.5, and the ring is at 0.6. Their costs, 0.25 and 0.24, differ by no more than luck.
3. Hardly. The best threshold refuses all but 13 applicants, and costs 0.69 against 0.70.

</details>

## When nobody will name the costs

Often you get a requirement instead of a price list, or nothing at all. These are the usual ways to choose.

- **A recall floor.** "We must catch 95% of the bad risks." Among the thresholds that do, take the one
  with the fewest false alarms.
- **An alert budget.** "We can flag at most 50." Take the best recall within that.
- **The best F1**, which is high only when precision and recall both are ([lesson 04](04_f_scores.ipynb)).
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
It is one model throughout, and it refuses anything from one applicant in twenty to three in four. F1 and Youden's J feel neutral, but they have only chosen the costs for you. With 300 positives and 700 negatives,
Youden's J is 1 − FN/300 − FP/700. It prices a miss at 2.3 false alarms, where the bank's price is 5. If you
can get even a rough ratio from the people who bear the costs, use it.

## A tempting mistake: "the cost at the best threshold is what we will pay"

The search found a lower cost than the theory did. But it tried a thousand thresholds and kept the
luckiest, and then we measured it on the very rows where it got lucky. To see how much that
flatters, we choose a threshold on some of the applicants, try it on all the others, and repeat.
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
With fewer rows, the cost looks lower on those that chose the threshold, and is higher on new ones. Choosing a threshold is a kind of fitting, so it
follows the same rule: **choose on a validation set, and report on a test set.**

scikit-learn's `TunedThresholdClassifierCV` does the choosing by cross-validation inside the training
set, which leaves the test set clean. `make_scorer` turns any function of the true and the predicted labels into a measure that it takes as `scoring`. It keeps the highest value, so for a cost, pass `greater_is_better=False`.
"""

# %%
from sklearn.metrics import confusion_matrix, make_scorer
from sklearn.model_selection import TunedThresholdClassifierCV


def mean_cost(y_true, y_pred):
    tn, fp, fn, tp = confusion_matrix(y_true, y_pred).ravel()
    return (1 * fp + 5 * fn) / len(y_true)


X_train, X_test, bad_train, bad_test = train_test_split(X, bad, stratify=bad, random_state=0)
scoring = make_scorer(mean_cost, greater_is_better=False)
tuned = TunedThresholdClassifierCV(model, scoring=scoring).fit(X_train, bad_train)
paid = mean_cost(bad_test, tuned.predict(X_test))
print(f"threshold {tuned.best_threshold_:.2f}, test cost {paid:.2f}")

# %% [markdown]
"""
Its `predict` now cuts at the tuned threshold. That test cost is fair, in that it doesn't flatter *on
average*. It rests on only 250 applicants, though, and this batch happens to be a cheap one. Lesson 09 is
about such luck.

An average cost can also hide a group that gets most of the false alarms. The optional section on fairness shows how to look.

## Exercises

*Back after a break? Click the exercise that you had reached, and choose **Run → Run All Above Selected Cell**.*

**1. By hand.** A model flags machines for inspection. Its probabilities can be trusted. A needless inspection costs 10, a missed fault
costs 90, and right decisions cost nothing. At what probability should it flag? And if, over 1,000 machines, it raises 120 false alarms and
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
**3. In scikit-learn.** You have labels and probabilities for a validation set and for a test set. Take the highest threshold whose recall is at least `floor`, and return that threshold and
the precision that you would report for it. `roc_curve` lists the thresholds, highest first, with the recall at each. Pass it `drop_intermediate=False`, or it leaves some out.
"""


# %%
def keep_the_floor(y_val, p_val, y_test, p_test, floor):
    return ..., ...


lesson07.keep_the_floor.check(keep_the_floor)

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
- Choose the threshold on some rows, and report it on others.

The formula gave us 1/6 with no search at all, but it took the model's probabilities on trust. This
time that paid off. How could we have known beforehand?

**Next:** [08 · Calibration](08_calibration.ipynb) · [Glossary](glossary.ipynb) ·
[Which metric, when](which_metric.ipynb)
"""

# %% [markdown]
"""
## Optional: fairness, or who pays for the mistakes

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
not mean the same error rates for everyone.

The study of such gaps is called **fairness**, and it has several criteria. Each asks that something be equal in every group.

| Criterion | What must be equal |
|:--|:--|
| Demographic parity | The share that is flagged |
| Equal opportunity | The rate at which those who deserve the good outcome get it: here, the specificity |
| Equalised odds | Both the recall and the FPR |
| Predictive parity | The precision |
| Calibration within groups | The share of positives among those who get the same score |

Where the groups' prevalences differ, a model that has both hits and false alarms can't have both equalised odds and predictive parity, since the recall, the FPR and the prevalence settle the precision between them. Which gap is acceptable is a question of law and
values, which no metric settles. Your part is to measure it, and to show it to those who decide.

One more caution. A bank learns the outcome only of the loans that it grants, which is called the problem of **selective labels**. In medicine, where only the flagged get the definitive test, it is **verification bias**. Rates measured on such rows may not hold for the rest. The remedy is to find the outcome of a random sample of the others too, and to weight it as in lesson 12.
"""

# %% [markdown]
"""
## Optional: the convex hull, gain and lift

Not every threshold is the cheapest for some pair of costs. Stretch a rubber band over the ROC curve: that is the curve's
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
*Data: German credit by Hofmann (1994), from the UCI Machine Learning Repository, CC BY 4.0. The meaning
of its coded columns is disputed, so we don't interpret them.*
"""

# %% [markdown]
"""
# 05 · Building the ROC curve

Change the threshold, and you can change accuracy, recall and precision. **How good is a model before
anyone has picked a threshold?** The way to find out is to try them all, and draw the results as one
curve.

*The core takes about 45 minutes, and the optional sections at the end about 10 more. It builds on lesson [03](03_confusion_matrix.ipynb).*

*Opened this notebook on its own, as on Colab? First run `%pip install PATH`, where PATH is the course's folder or its `.whl` file.*
"""

# %%
import numpy as np

from lessonlib import Sweep, datasets, plots
from lessonlib.exercises import lesson05

lesson05.prediction()

# %% [markdown]
"""
## Walk down the list

Here are twenty cases from Tom Fawcett's *An introduction to ROC analysis* (2006), ten positive and ten
negative, with the highest score first.
"""

# %%
y, score = datasets.twenty_cases()
print("label:", *[f"{label:>4}" for label in y[:10]], " ...")
print("score:", *[f"{s:>4}" for s in score[:10]], " ...")

# %% [markdown]
"""
At each threshold we will note two rates from lesson 03. Recall, the share of positives flagged, is
what we gain. The false positive rate (FPR), the share of negatives flagged, is what we pay. Start
above the top score, and lower the threshold one case at a time.

| Threshold | Newly flagged | FPR | Recall | The point moves |
|:--|:--|:--|:--|:--|
| above 0.9 | nothing | 0 | 0 | |
| 0.9 | a positive | 0 | 0.1 | up |
| 0.8 | a positive | 0 | 0.2 | up |
| 0.7 | a negative | 0.1 | 0.2 | right |
| 0.6 | a positive | 0.1 | 0.3 | up |

That is the whole method: **up for a positive, right for a negative**. Each step is a tenth, because
each class has ten cases. When everything has been flagged, we arrive at (1, 1). In NumPy, the walk is
two running totals.
"""

# %%
recall = np.append(0, np.cumsum(y == 1)) / np.sum(y == 1)
fpr = np.append(0, np.cumsum(y == 0)) / np.sum(y == 0)
print("FPR:   ", fpr[:8], "...")
print("recall:", recall[:8], "...")

# %% [markdown]
"""
The path is the **ROC curve**. (The letters stand for *receiver operating characteristic*, a name left
over from radar.) Watch it draw itself, and ignore the grid of pairs for a moment.

1. Before each press of **Step**, look at the next case and say which way the curve will go.
2. Stop at the score 0.54. Why might that corner be a good place for a threshold?
3. Press **Play**. When the curve is finished, compare its shape with the shaded cells.
"""

# %%
from lessonlib.widgets import RocBuilder

sweep = Sweep.from_scores(y, score)
explorer = RocBuilder(sweep)
explorer

# %% [markdown]
"""
<details><summary>Answers</summary>

1. Up for a positive, and right for a negative.
2. It has found half of the positives for one false alarm, and no threshold is more accurate.
3. They have the same outline. The section on the area says why.

</details>

Each step of that walk ends at a whole confusion matrix, and a `Sweep` is simply the list of them.

If a positive and a negative have the *same* score, no threshold can flag one without the other. So we take both steps at once, along a diagonal. Our two running totals would get that wrong, but `Sweep` handles it.

## The area under the curve

A perfect model puts every positive first, so its curve goes straight up to the top left corner, and
then across. Random scores mix the classes evenly, so their curve stays near the dotted diagonal. So the more
area lies under the curve, the better. That area is the **AUC**: 1 for a perfect order, and 0.5 for
guessing.

Take five scores, 0.9, 0.8, 0.6, 0.4 and 0.3, and two ways in which the labels might fall.

| | 0.9 | 0.8 | 0.6 | 0.4 | 0.3 |
|:--|:--|:--|:--|:--|:--|
| A | 1 | 1 | **0** | 1 | 0 |
| B | 1 | **0** | 1 | 1 | 0 |

Each has one negative too high in the list. Sketch the two curves, with steps of 1/3 up and 1/2 right,
before you look at the figure.
"""

# %% panels=2 alt="Two stepped ROC curves, shaded beneath. A climbs earlier and has an area of 0.833. B has 0.667."
for ax, name in zip(plots.side_by_side(2), "AB"):
    five = Sweep.from_scores(*datasets.five_cases(name))
    plots.roc_curve(five, ax=ax).set(title=f"{name}: AUC {five.auc:.3f}")
    ax.fill_between(five.confusion.fpr, five.confusion.recall, color="seagreen", alpha=0.2)
    print(f"{name}: AUC {five.auc:.3f}")

# %% [markdown]
"""
The shaded area is two rectangles, each half a unit wide. For A they are 2/3 and 1 high, which makes
5/6. For B they are 1/3 and 1 high, which makes 2/3. B's negative is nearer the top, so the curve turns
right sooner. **A negative costs area for each positive that it outscores.**

### What the area means

Forget the curve, and play a game. Draw one positive and one negative at random. The model wins if it
gave the positive the higher score. Ten positives and ten negatives make 100 pairs, so we can play
every possible round. That is the grid that you saw filling up in the explorer.
"""

# %% alt="A grid of 100 pairs, each of a positive and a negative. The 68 that the positive wins are shaded, and their outline is the ROC curve."
wins = score[y == 1][:, np.newaxis] > score[y == 0]
print(f"the positive is higher in {wins.sum()} of {wins.size} pairs")
_ = plots.pair_grid(sweep)

# %% [markdown]
"""
That is 0.68, which is the AUC of these twenty cases, and the edge of the shaded cells *is* the ROC curve. Each time that the walk passes a
negative, it goes right at a height equal to the positives already passed, and those are just the
positives that beat this negative. The area under that step is its column of wins.

> **The AUC is the chance that a random positive outscores a random negative.** A tie counts half.

In medicine, this ability to rank is called **discrimination**, and the AUC is also called the *c-statistic*.

That also explains an AUC *below* 0.5. Such a model loses most rounds, so it would win most if you
reversed it. On a few cases, that can happen by chance. On many cases, it means that the model can tell the classes apart but ranks them the wrong way round. Often someone has picked the wrong class
as positive.

## A real model

Now for a fitted model, on 1,000 made-up cases with 20 features, split in half. This time we use
nothing but scikit-learn and Matplotlib, as you may have to at work.
"""

# %%
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

X, labels = make_classification(n_samples=1000, n_features=20, random_state=42)
X_train, X_test, y_train, y_test = train_test_split(X, labels, test_size=0.5, random_state=42)
model = LogisticRegression().fit(X_train, y_train)
p = model.predict_proba(X_test)[:, 1]  # the columns are in the order of model.classes_

# %% [markdown]
"""
`roc_curve` does the walk, and returns the points with their thresholds. `auc` adds up the area as trapezoids: each step's width times its mean height.
"""

# %% alt="The ROC curve of a logistic regression is steep at first and then flat, far above the diagonal of guessing. Its AUC is 0.922."
import matplotlib.pyplot as plt
from sklearn.metrics import auc, roc_curve

fpr, tpr, thresholds = roc_curve(y_test, p)  # tpr, the true positive rate, is recall
plt.plot(fpr, tpr, color="black", label=f"logistic regression (AUC {auc(fpr, tpr):.3f})")
plt.plot([0, 1], [0, 1], ":", color="grey", label="guessing")
plt.legend()
_ = plt.gca().set(xlabel="False positive rate", ylabel="Recall", title="Steep at first, then flat")

# %% [markdown]
"""
The curve rises steeply at
first, where the model is sure and right, and then flattens, because each of the last positives comes with many false alarms.
`RocCurveDisplay.from_predictions(y_test, p)` draws it in one call, and `roc_auc_score` gives the area
alone.

Give them all **scores**. If you pass the 0s and 1s from `predict`, the order within each side is lost,
and you get a different number, usually smaller, and no warning.
"""

# %%
from sklearn.metrics import roc_auc_score

print(f"given scores: {roc_auc_score(y_test, p):.3f}")
print(f"given labels: {roc_auc_score(y_test, model.predict(X_test)):.3f}  (a common slip)")

# %% [markdown]
"""
Is that **a good AUC**? No value is good for every task, although you will see tables that call some values "fair" and others "excellent". An AUC
of 0.6 could be very profitable for predicting share prices, and 0.99 is poor for telling apart two handwritten digits.
It also depends on the cases: the plainly ill are easier to tell from the healthy than from patients
with similar symptoms. Compare it with what is in use now, on the same cases.

## A tempting mistake: "a high AUC means good probabilities"

The walk used only the order of the scores. It never looked
at their values. So we can do anything to them that keeps the order.
"""

# %%
for name, changed in [("p", p), ("p / 100", p / 100), ("p ** 10", p**10), ("log p", np.log(p))]:
    print(f"{name:>8}: mean {changed.mean():6.3f}, AUC {roc_auc_score(y_test, changed):.3f}")

# %% [markdown]
"""
The second model claims that almost nothing is positive, the last doesn't give probabilities at all,
and the AUC can't tell them apart. Even an AUC of 1 promises only that *some* threshold makes no
mistake: give every positive 0.4 and every negative 0.3, and a cut at 0.5 finds nothing. Whether 0.9
really means nine in ten is the subject of lesson 08.

## Exercises

*Back after a break? Click the exercise that you had reached, and choose **Run → Run All Above Selected Cell**.*

**1. By hand.** Six cases have the labels 1, 0, 1, 1, 0, 0 and the scores 0.9, 0.8, 0.7, 0.5, 0.5, 0.2.
Which point of the ROC curve does the threshold 0.7 give? And what is the AUC?
"""

# %%
answer = {"fpr": ..., "recall": ..., "auc": ...}
lesson05.by_hand.check(answer)

# %% [markdown]
"""
**2. In scikit-learn.** `model` is already fitted, and the labels `y` are words. Using `sklearn.metrics`, return its AUC on `X` for finding the class named in `target`.
"""


# %%
def auc_of_model(model, X, y, target):
    return ...


lesson05.auc_of_model.check(auc_of_model)

# %% [markdown]
"""
**3. The area, with no curve.** Return the AUC by comparing pairs. If there are no pairs, return
`np.nan`.
"""


# %%
def auc_by_pairs(y_true, y_score):
    return ...


lesson05.auc_by_pairs.check(auc_by_pairs)

# %% [markdown]
"""
**4. One measurement.** A score needn't come from a model. You may use one column to tell red wine from
white, flagging either its high or its low values. Which is best: `alcohol`, `volatile_acidity` or
`total_sulfur_dioxide`?
"""

# %%
wines = datasets.wine_quality().drop_duplicates()
red = wines.colour == "red"

answer = {"measurement": ...}
lesson05.best_single_test.check(answer)

# %% [markdown]
"""
## Check your understanding
"""

# %%
lesson05.quiz()

# %% [markdown]
"""
## What to take away

- Sort by score, then go up for a positive, right for a negative and diagonally for a tie.
- The AUC is the chance that a positive outscores a negative. Guessing gets 0.5.
- It depends on the order of the scores, and on nothing else about them.
- Give `roc_auc_score` the positive class's scores, and never predicted labels.

Now suppose that only one case in 10,000 is positive. Would a fine AUC still make the flags worth checking?

**Next:** [06 · PR against ROC on imbalanced data](06_pr_vs_roc_on_skewed_data.ipynb) ·
[Glossary](glossary.ipynb)

**Further reading**

- Bewick, Cheek and Ball (2004) [explain the ROC curve](https://doi.org/10.1186/cc3000) with a blood test as their example.
- scikit-learn's [ROC with cross-validation](https://scikit-learn.org/1.4/auto_examples/model_selection/plot_roc_crossval.html) shows how much the curve varies between splits.
"""

# %% [markdown]
"""
## Optional: ties and trapezoids

Running totals let the order of the rows decide a tie. `Sweep` and scikit-learn's `roc_curve` both take tied cases in one step.
"""

# %% alt="An ROC curve that rises, crosses the tied scores in one diagonal step, and then runs flat. Its AUC is 0.875."
tied = Sweep.from_scores([1, 1, 0, 0], [0.9, 0.5, 0.5, 0.1])
_ = plots.roc_curve(tied).set(title="The tie at 0.5 is crossed in one diagonal step")

# %% [markdown]
"""
The curve goes up for the positive at 0.9, diagonally for the tied pair, and right for the last negative.

To allow for diagonals, we add up trapezoids instead of rectangles: each step's width times its mean
height. For the twenty cases:
"""

# %%
fpr, recall = sweep.confusion.fpr, sweep.confusion.recall
widths, mean_heights = np.diff(fpr), (recall[1:] + recall[:-1]) / 2
print(f"by trapezoids: {np.sum(widths * mean_heights):.2f}")
print(f"sweep.auc:     {sweep.auc:.2f}")


# %% [markdown]
"""
## Optional: swap the classes

In lesson 04, F1 changed when we called the other class positive. Let's try that here, on the twenty
cases. The score for "is negative" is one minus the score for "is positive".
"""

# %%
swapped = Sweep.from_scores(1 - y, 1 - score)
print(f"AUC {sweep.auc:.2f} and {swapped.auc:.2f}")
print(f"F1  {sweep.at(0.54).f1:.2f} and {sweep.at(0.54).swapped().f1:.2f}, at the threshold 0.54")

# %% [markdown]
"""
The curve is mirrored in the line $x + y = 1$, and its area stays the same: the pairs that were
in the right order still are. So the AUC treats the two classes alike, and needs no threshold. Use it to
compare how well models *rank*. Use F1 to judge the *decisions* at one threshold, when one class is the one that you want to find.
"""

# %% [markdown]
"""
## Optional: are a hundred thresholds enough?

Many home-made ROC curves loop over `np.linspace(0, 1, 100)`. That goes wrong when positives are rare, because accurate probabilities are then nearly all tiny.
We can make tiny ones by dividing ours by 100, which we know leaves the AUC alone.
"""

# %%
tiny = Sweep.from_scores(y_test, p / 100)
on_grid = [tiny.at(threshold) for threshold in np.linspace(1, 0, 100)]
grid_area = np.trapezoid([c.recall for c in on_grid], [c.fpr for c in on_grid])
print(f"AUC from the grid {grid_area:.2f}, exact AUC {tiny.auc:.2f}")

# %% [markdown]
"""
Every case falls between 0 and the grid's next threshold, about 0.01. So the grid treats all the cases as tied, and a fine model looks no better than guessing. The right
thresholds are the scores themselves.
"""

# %% [markdown]
"""
## Optional: more than two classes

Give each class a turn as the positive one, against the rest, with its own column of probabilities as
the score. The macro average of those areas is the usual summary. Here are the irises of lesson 03.
"""

# %%
from lessonlib import multiclass_auc

flowers = datasets.iris()
train, test = train_test_split(flowers, test_size=0.5, stratify=flowers.species, random_state=0)
sepals = ["sepal_length", "sepal_width"]
model = LogisticRegression().fit(train[sepals], train.species)
columns = model.predict_proba(test[sepals])

for name, column in zip(model.classes_, columns.T):
    print(f"{name:>10}: {Sweep.from_scores(test.species == name, column).auc:.3f}")
print(f"     macro: {multiclass_auc(test.species, columns, labels=model.classes_):.3f}")

# %% [markdown]
"""
Setosa is ranked perfectly, and the two species that mingle are not. In scikit-learn, pass
`multi_class="ovr"` to `roc_auc_score`.

*Data: wines by Cortez, Cerdeira, Almeida, Matos and Reis (2009), from the UCI Machine Learning
Repository, CC BY 4.0. Irises from Fisher (1936).*
"""

# %% [markdown]
"""
# 08 · Calibration

When a good weather forecaster says 70%, it rains on about seven such days in ten. Her forecasts are
**calibrated**, and you can plan with them. A classifier's `predict_proba` also gives numbers between 0
and 1. **Does its 0.7 mean seven in ten?**

It matters whenever you use the number itself: to set a threshold from costs, to forecast a workload, or
to tell a patient their risk. In this lesson we will check, measure and repair a model's probabilities.

*The core takes about 40 minutes, and the optional sections at the end about 10 more. It builds on lesson [07](07_choosing_a_threshold.ipynb).*

*Opened this notebook on its own, as on Colab? First run `%pip install PATH`, where PATH is the course's folder or zip file.*
"""

# %%
import numpy as np

from lessonlib import Sweep, datasets, plots
from lessonlib.exercises import lesson08

lesson08.prediction()

# %% [markdown]
"""
## Two forecasters

Over the same ten days, a careful forecaster and a bold one said this:

| | Five days | Five other days |
|:--|:--|:--|
| Careful says | 0.2 | 0.8 |
| Bold says | 0.01 | 0.99 |
| It rained on | 1 of the 5 | 4 of the 5 |

They put the days in the same order, so they have the same ROC curve, and at a threshold of 0.5 they have
the same confusion matrix.
"""

# %%
rained = np.array([0, 0, 0, 0, 1, 0, 1, 1, 1, 1])
forecasts = {"careful": np.repeat([0.2, 0.8], 5), "bold": np.repeat([0.01, 0.99], 5)}

for name, p in forecasts.items():
    print(f"{name:>7}: AUC {Sweep.from_scores(rained, p).auc:.2f}")

# %% [markdown]
"""
Yet you can tell them apart, from the last row of the table. Careful's 0.8 came true four times in five.
So did Bold's 0.99, which should fail only once in a hundred. That is the whole test: **collect the cases
that were given the same probability, and see what share of them was positive.**

## The reliability diagram

Most models hardly ever give the same number twice, so we collect similar numbers in **bins**. Let's try
it on the abalone, asking whether a snail has 10 rings or more. Beside logistic regression
we fit **naive Bayes**, a quick model that treats each feature as a separate piece of evidence.
"""

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

snails = datasets.abalone()
X, older = snails.loc[:, "length":"shell_weight"], snails.rings >= 10
X_train, X_test, y_train, y_test = train_test_split(X, older, test_size=0.5, random_state=0)
logistic = make_pipeline(StandardScaler(), LogisticRegression()).fit(X_train, y_train)
p_logistic = logistic.predict_proba(X_test)[:, 1]
p_bayes = GaussianNB().fit(X_train, y_train).predict_proba(X_test)[:, 1]

# %% [markdown]
"""
Here are five bins for naive Bayes. In each, we set the mean prediction beside what happened.
"""

# %%
bin_number = np.digitize(p_bayes, [0.2, 0.4, 0.6, 0.8])
for k in range(5):
    rows = bin_number == k
    predicted, observed = p_bayes[rows].mean(), y_test[rows].mean()
    print(f"{rows.sum():>4} snails: predicted {predicted:.2f}, observed {observed:.2f}")

# %% [markdown]
"""
Nearly all the snails are in the two end bins, where the model is all but certain, and there it is wrong
about one time in four or five. It is our bold forecaster.

Plot the second number against the first, and you have a **reliability diagram**. `reliability_table` does
the binning, with ten bins unless you say otherwise. (In scikit-learn it is `calibration_curve`, which returns the observed shares first, and then the mean predictions.)
"""

# %% panels=2 alt="Two reliability diagrams. The logistic model stays near the diagonal. Naive Bayes is too sure: it puts most cases near 0 or 1, where about a fifth and three quarters are positive."
from lessonlib import reliability_table

sweep, bayes = Sweep.from_scores(y_test, p_logistic), Sweep.from_scores(y_test, p_bayes)
left, right = plots.side_by_side(2)
plots.reliability_diagram(reliability_table(sweep), ax=left).set(title="Logistic: about right")
plots.reliability_diagram(reliability_table(bayes), ax=right).set(title="Naive Bayes: too sure")
print(f"AUC: logistic {sweep.auc:.2f}, naive Bayes {bayes.auc:.2f}")

# %% [markdown]
r"""
A calibrated model follows the diagonal, as the logistic regression roughly does. A point *below* the
diagonal promised more positives than turned up, and one *above* it promised fewer. Naive Bayes is above it at low probabilities, and below it at high ones. A curve that is too flat like this is a sign of **overconfidence**.

The small numbers are the snails in each bin, and the bars show how far off a share from that many could be
by luck. Don't read much into a wiggle whose bar crosses the diagonal.

## One number for the probabilities

To compare models we want to charge each forecast for its distance from what happened, $y = 0$ or $1$. The
**Brier score** charges the squared gap. **Log loss** charges $-\ln$ of
the probability given to what happened. For both, lower is better.

$$\text{Brier} = \frac{1}{n}\sum (p - y)^2$$

$$\text{log loss} = -\frac{1}{n}\sum \big[\, y \ln p + (1 - y)\ln(1 - p) \,\big]$$

Careful is off by 0.2 on eight days and by 0.8 on two, so her Brier score is
$(8 \times 0.04 + 2 \times 0.64) / 10 = 0.16$. We add a lazy forecaster as a baseline, who gives the
share of rainy days, the prevalence, every day.
"""

# %%
from sklearn.metrics import brier_score_loss, log_loss

forecasts["lazy"] = np.full(10, rained.mean())
for name, p in forecasts.items():
    brier, loss = brier_score_loss(rained, p), log_loss(rained, p)
    print(f"{name:>7}: Brier score {brier:.3f}, log loss {loss:.3f}")

# %% [markdown]
"""
Both prefer Careful. They differ on Bold. The Brier score never charges more than 1 for a mistake, but log
loss has no limit, so by its account two confident mistakes make her worse than knowing nothing.

Now look at Lazy. It rains on half of her days, so she is *perfectly calibrated*, and she still loses to
Careful. These two scores reward telling the cases apart as well as honest numbers. So a lower Brier score
needn't mean better calibration: to see calibration alone, draw the diagram.

## Explore

These sliders bend the logistic model's probabilities without changing their order. *Sharpness* above 1 pushes
them towards 0 and 1, and *shift* raises or lowers them all.

1. Set the sharpness to 3, and then to 0.25. Which gives the shape that naive Bayes had?
2. Put it back to 1, and shift up. Which side of the diagonal does the curve move to, and why?
3. Can you find any setting that changes the AUC? Or one that clearly improves the Brier score?
"""

# %%
from lessonlib.widgets import CalibrationExplorer

explorer = CalibrationExplorer(sweep)
explorer

# %% [markdown]
"""
<details><summary>Answers</summary>

1. A sharpness of 3 makes the model overconfident, so its curve flattens.
2. Below it, because the model now promises more positives than turn up.
3. No setting changes the order, so none changes the AUC. And none improves this model's Brier score.

</details>

## Repair

If a model's 0.99 really means 0.75, we can simply translate. A **calibrator** is a small second model that
learns the translation, from cases that the first model wasn't fitted on. There are two usual kinds.

- **Sigmoid** calibration, also called Platt scaling, fits an S-curve with two settings, just like the two
  sliders. It needs little data, but can mend only bends of that shape.
- **Isotonic** calibration fits any rising staircase. It can mend more, and needs more data: with only a few
  hundred cases it tends to overfit.

scikit-learn's `CalibratedClassifierCV` fits either, by [cross-validation](primer.ipynb) within the training set. We have 2,000 snails to learn from, so we try the isotonic one.
"""

# %% alt="The reliability diagram of naive Bayes after isotonic calibration. It now follows the diagonal."
from sklearn.calibration import CalibratedClassifierCV

mended = CalibratedClassifierCV(GaussianNB(), method="isotonic", ensemble=False)
p_mended = mended.fit(X_train, y_train).predict_proba(X_test)[:, 1]
for name, p in [("before", p_bayes), ("after", p_mended)]:
    after = Sweep.from_scores(y_test, p)
    print(f"{name:>6}: Brier score {brier_score_loss(y_test, p):.3f}, AUC {after.auc:.3f}")
_ = plots.reliability_diagram(reliability_table(after)).set(title="After repair: about right")

# %% [markdown]
"""
The curve is now close to the diagonal, and the Brier score is lower. The AUC has hardly moved, because a rising staircase keeps the order, apart from ties on its steps. A calibrator
brings the probabilities closer to the observed shares, and doesn't improve its discrimination.

## A tempting mistake: "rare positives need rebalancing"

When a model flags too few of the rarer class, the usual advice is to rebalance: give that class more weight, repeat its rows (**oversampling**), or drop
some negatives (**undersampling**). Let's go back to lesson 07's loans, where a miss costs 5, and give each
bad risk five times the weight. Then we calibrate that weighted model.
"""

# %%
import pandas as pd
from sklearn.model_selection import StratifiedKFold, cross_val_predict

loans = datasets.german_credit()
X, bad = pd.get_dummies(loans.drop(columns="risk")), loans.risk == "bad"
weighted = make_pipeline(StandardScaler(), LogisticRegression(class_weight={True: 5}))
repaired = CalibratedClassifierCV(weighted, ensemble=False)
plain = make_pipeline(StandardScaler(), LogisticRegression())
models = {"plain": plain, "weighted": weighted, "repaired": repaired}

# %%
folds, sweeps = StratifiedKFold(5, shuffle=True, random_state=0), {}
for name, model in models.items():
    p = cross_val_predict(model, X, bad, cv=folds, method="predict_proba")[:, 1]
    s = sweeps[name] = Sweep.from_scores(bad, p)
    bill = s.at(1 / 6).fp + 5 * s.at(1 / 6).fn
    print(f"{name:>8}: recall at 0.5 {s.at(0.5).recall:.2f}, AUC {s.auc:.2f},", end=" ")
    print(f"expects {p.sum():.0f} bad risks, bill at 1/6 {bill}")

# %% [markdown]
"""
The weighted model's recall looks like a triumph. But its AUC is no better, so it has learnt nothing new about
loans. Its probabilities have just been inflated. Their sum is the number of positives that a model expects, and
it expects over 500, where there are 300. We told it that bad risks are common, and it believed us.

Cut at 0.5, the weighted model is a roundabout way of lowering the threshold, and does little harm. But take its
probabilities at their word, and it costs money. Lesson 07's formula says to refuse at 1/6, and that now refuses too many,
because the bank's costs have been counted twice. Calibration brings the bill back down. (To know whether it now beats the plain model, we would need lesson 09's paired test.)

Rebalancing does sometimes help a model to rank better, and then the AUC will show it.
Otherwise, just move the threshold.

## Exercises

*Back after a break? Click the exercise that you had reached, and choose **Run → Run All Above Selected Cell**.*

**1. By hand.** On four days a forecaster said 0.9, 0.9, 0.2 and 0.2. It rained on the first day only. Find her
Brier score and her log loss.
"""

# %%
answer = {"brier": ..., "log_loss": ...}
lesson08.by_hand.check(answer)

# %% [markdown]
"""
**2. In scikit-learn.** `model` is already fitted, and `y` holds 0s and 1s. Return its Brier score on `X`. Then, from `calibration_curve` with five bins, return by how much the mean prediction
in the last bin exceeds the share that was positive.
"""


# %%
def brier_and_gap(model, X, y):
    return ..., ...


lesson08.brier_and_gap.check(brier_and_gap)

# %% [markdown]
"""
**3. A new population.** This model was fitted on the adult snails, and someone wants to use it on those recorded
as infants. How many of the infants does it expect to have 10 rings or more? How many actually do?
"""

# %%
adults, infants = snails[snails.sex != "infant"], snails[snails.sex == "infant"]
model = LogisticRegression().fit(adults[["length"]], adults.rings >= 10)

answer = {"expected": ..., "actual": ...}
lesson08.new_population.check(answer)

# %% [markdown]
"""
## Check your understanding
"""

# %%
lesson08.quiz()

# %% [markdown]
"""
## What to take away

- Discrimination, or ranking well, and calibration are separate skills. The AUC sees only the first.
- A reliability diagram shows calibration. The Brier score and log loss score both skills together.
- A calibrator mends the numbers, and is no way to improve the order. Check it on cases that it hasn't seen.
- Class weights, oversampling and undersampling distort probabilities. To flag more, lower the threshold.

The bars on those diagrams admitted that a share measured on a few cases can be well off. The same goes for
every number in this course.

**Next:** [09 · Uncertainty and comparing models](09_uncertainty_and_comparing_models.ipynb) ·
[Glossary](glossary.ipynb) · [Which metric, when](which_metric.ipynb)
"""

# %% [markdown]
"""
## Optional: oversampling, undersampling and SMOTE

Do the other ways of rebalancing do any better than a class weight? **SMOTE** is the best known. It makes each new positive at a random point between a real one and one of its five nearest
positive neighbours. Each function below takes the training rows, and evens out the classes. (The package imbalanced-learn has all three, ready made.)
"""

# %%
from sklearn.neighbors import NearestNeighbors

rng = np.random.default_rng(0)


def oversample(positives, negatives):
    return np.vstack([positives, rng.choice(positives, len(negatives) - len(positives))]), negatives


def undersample(positives, negatives):
    return positives, rng.choice(negatives, len(positives), replace=False)


def smote(positives, negatives):
    neighbours = NearestNeighbors(n_neighbors=5).fit(positives).kneighbors()[1]
    start = rng.choice(len(positives), len(negatives) - len(positives))
    a, b = positives[start], positives[neighbours[start, rng.choice(5, len(start))]]
    return np.vstack([positives, a + rng.random((len(a), 1)) * (b - a)]), negatives


# %% [markdown]
"""
We resample only the training part of each fold. Lesson 11 shows what goes wrong otherwise.
"""

# %%
for resample in [oversample, undersample, smote]:
    p = np.zeros(1000)
    for train, test in folds.split(X, bad):
        scaled = StandardScaler().fit(X.iloc[train]).transform(X)
        positives, negatives = resample(scaled[train][bad[train]], scaled[train][~bad[train]])
        labels = [True] * len(positives) + [False] * len(negatives)
        fitted = LogisticRegression().fit(np.vstack([positives, negatives]), labels)
        p[test] = fitted.predict_proba(scaled[test])[:, 1]
    s = Sweep.from_scores(bad, p)
    print(f"{resample.__name__:>11}: recall at 0.5 {s.at(0.5).recall:.2f},", end=" ")
    print(f"AUC {s.auc:.2f}, expects {p.sum():.0f} bad risks")

# %% [markdown]
"""
On these loans they all behave as the class weight did. Recall at 0.5 rises, the AUC doesn't, and the model expects far more than the 300 bad risks that there are. That is one data set and one kind of model,
so on yours, run the same comparison against simply lowering the threshold.
"""

# %% [markdown]
"""
## Optional: calibration slope and calibration-in-the-large

Medical papers sum up a reliability diagram with two numbers, much like the explorer's two sliders. Both come from a logistic regression of the outcome on the model's [log-odds](primer.ipynb).

- The **calibration slope** should be 1. Below 1, the model is overconfident.
- **Calibration-in-the-large** is the shift in log-odds that would make the expected number of positives right. It should be 0, and below 0 the risks are too high. The ratio of *observed to expected* positives says the same, and should be 1.

`metric_interval` gives each with the range of values that the data leave plausible (lesson 09). We also use the slope to test an explanation. Is naive Bayes too sure because its seven measurements say nearly the same thing, which it
counts seven times? If so, one measurement alone should have a slope near 1, and seven copies of that one a far lower slope.
"""

# %%
from lessonlib import metric_interval

for copies in [1, 7]:
    train, test = (part[["diameter"] * copies].to_numpy() for part in (X_train, X_test))
    p = GaussianNB().fit(train, y_train).predict_proba(test)[:, 1]
    print(f"naive Bayes, diameter × {copies}: slope", metric_interval(y_test, p, "slope"))
p = cross_val_predict(weighted, X, bad, cv=folds, method="predict_proba")[:, 1]
print("weighted loans: in the large", metric_interval(bad, p, "calibration_in_the_large"))

# %% [markdown]
"""
The explanation survives. One measurement is only slightly overconfident. The copies add no information, and cut the slope to a seventh. The weighted model's calibration-in-the-large is far below 0, as its inflated risks led us to expect.
"""

# %% [markdown]
r"""
## Optional: net benefit and decision curves

Doctors rarely have a price list, but they can say at what risk $t$ they would act. Run lesson 07's formula
backwards, and that says that a false alarm is worth $t / (1 - t)$ of a hit, which is a miss avoided. So count the hits, and take off the
false alarms at that price. This is the **net benefit** (Vickers and Elkin, 2006):

$$\text{net benefit} = \frac{TP}{n} - \frac{FP}{n} \cdot \frac{t}{1 - t}$$

Acting on nobody gets 0. Acting on all 1,000 loans, by refusing them, at $t = 0.2$ gets $0.3 - 0.7 \times 0.25 = 0.125$. People differ
about $t$, so we plot a range of it, which makes a **decision curve**.
"""

# %% alt="Net benefit against the risk at which you would act. The plain model stays above zero throughout. The weighted model falls behind it, and does harm above a risk of about 0.42."
from lessonlib import net_benefit

t = np.linspace(0.02, 0.6, 59)
(ax,) = plots.side_by_side(1)
for name, look in [("plain", "k-"), ("weighted", "g--")]:
    ax.plot(t, net_benefit(sweeps[name], t), look, label=name)
ax.plot(t, 0.3 - 0.7 * t / (1 - t), ":", color="grey", label="act on all")
ax.axhline(0, color="grey", linewidth=1, label="act on none")
ax.set(xlabel="Risk at which you would act", ylabel="Net benefit", ylim=(-0.05, 0.32))
ax.set(title="Same AUC, but less use")
_ = ax.legend()

# %% [markdown]
"""
A model is worth using where its curve is above both grey lines. The plain one is, over most of this range, though at
the lowest risks you might as well act on everyone. The weighted one ranks just as well, but from a risk of about 0.2
it falls behind, and on the right it is worse than doing nothing. Unlike the AUC, net benefit notices when the probabilities are wrong.

*Data: abalone by Nash, Sellers, Talbot, Cawthorn and Ford (1994), and German credit by Hofmann (1994),
from the UCI Machine Learning Repository, CC BY 4.0.*
"""

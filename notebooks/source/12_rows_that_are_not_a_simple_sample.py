# %% [markdown]
"""
# 12 · Rows that are not a simple sample

**"I have 990 rows, but only 15 people. How much evidence is that?"**

So far we have treated a test set as a **simple sample**: each row drawn on its own, and with the same chance, from the cases
that the model will meet. Real test sets are often made in other ways. Several rows come from one person, or somebody has thrown most of the negatives away, or
several months are mixed together. We take those in turn.

*The core takes about 45 minutes, and the optional sections at the end about 10 more. It builds on lessons [06](06_pr_vs_roc_on_skewed_data.ipynb) and [11](11_splits_and_leaks.ipynb).*

*Opened this notebook on its own, as on Colab? First run `%pip install PATH`, where PATH is the course's folder or zip file.*
"""

# %%
import numpy as np
import pandas as pd

from lessonlib import Sweep, datasets, metric_interval, plots
from lessonlib.exercises import lesson12

lesson12.prediction()

# %% [markdown]
r"""
## Several rows from one person

Start with an absurd case. A model is right on 16 of 25 patients, so its accuracy is 0.64, with the standard error of lesson 09:

$$\sqrt{\frac{0.64 \times 0.36}{25}} = 0.096$$

Now paste each row into the file four times. The accuracy is still 0.64, but $n$ is 100, and the standard error has halved. We have
learned nothing new, so the smaller error must be wrong.

Nobody does that on purpose. But four scans of one patient, or four questions about one document, are *partly* copies.
Rows that belong together like this are called a **cluster**. Here are the vowels of lesson 11, with each speaker held out in turn.
"""

# %%
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier

vowels = datasets.vowels()
sound, by_speaker = vowels.loc[:, "f0":"f9"], {"cv": GroupKFold(15), "groups": vowels.speaker}
heard = cross_val_predict(KNeighborsClassifier(3), sound, vowels.vowel, **by_speaker)
right = heard == vowels.vowel
accuracy, each = right.mean(), right.groupby(vowels.speaker).mean()

# %% alt="Accuracy for each of 15 speakers. Five lie outside the band in which independent rows would put 95% of them."
import matplotlib.pyplot as plt

luck = 1.96 * np.sqrt(accuracy * (1 - accuracy) / 66)  # each speaker has 66 rows
_, ax = plt.subplots(figsize=(7.5, 3.6), layout="constrained")
ax.axhspan(accuracy - luck, accuracy + luck, color="0.9", label="95% range for independent rows")
ax.axhline(accuracy, color="grey", linestyle="--", label=f"all rows: {accuracy:.2f}")
ax.plot(each, "o", color="black", label="one speaker")
ax.set(xlabel="Speaker", ylabel="Accuracy", xticks=each.index)
ax.set(title="Speakers differ by more than independent rows would")
_ = ax.figure.legend(loc="outside lower center", ncols=3)

# %% [markdown]
"""
If every row were a fresh toss of the same coin, we would expect about one speaker outside the band. Five are. A speaker's rows
succeed and fail together, so they are not 66 separate pieces of evidence.

The repair is to count people. Treat each speaker's accuracy as one observation. The standard error of a mean is the
[standard deviation](primer.ipynb) of the observations, over the square root of their number.
"""

# %%
by_rows = np.sqrt(accuracy * (1 - accuracy) / 990)
by_people = each.std(ddof=1) / np.sqrt(15)  # ddof=1 divides by 14, as is usual for a sample
print(f"standard error: {by_rows:.3f} counting rows, {by_people:.3f} counting people")
print(f"effective sample size: {990 * (by_rows / by_people) ** 2:.0f}")

# %% [markdown]
r"""
The honest error is nearly twice as large. About 280 independent rows would have given the same error as our 990, and that number is called the **effective sample size**.

It depends on how alike the rows of a cluster are, which is measured by the **intraclass correlation** (ICC). That is 0 if they are no more alike than any other rows, and 1 if they are
copies. With $m$ rows in each cluster,

$$\text{design effect} = 1 + (m - 1) \times \text{ICC}$$

$$\text{effective sample size} = \frac{\text{rows}}{\text{design effect}}$$

The **design effect** is how many rows it takes to do the work of one independent row. Our pasted file had $m = 4$ and an ICC of 1, so its design effect was 4, and its 100 rows counted as 25. For the vowels it is
990 / 280, about 3.5. That comes from an ICC of only 0.04, because $m - 1$ is 65.

## A tempting mistake: "more rows, so a narrower interval"

For an AUC we can't just average people, since a patient may have no positive row at all. Instead we tell `metric_interval` which rows
belong together, with `cluster`. Let's test that on simulated studies of 60 patients with 10 scans each. Each patient is ill or well throughout, and the scores have an ICC of 0.5. The true AUC is 0.76.
"""

# %%
covered = []
for seed in range(400):
    y, score, patient = datasets.clustered_scores(60, 10, icc=0.5, random_state=seed)
    both = metric_interval(y, score, "auc"), metric_interval(y, score, "auc", cluster=patient)
    covered.append([interval.low <= 0.76 <= interval.high for interval in both])
print("the last study, counting rows:    ", both[0])
print("the last study, counting patients:", both[1])
print("coverage: {:.0%} counting rows, {:.0%} counting patients".format(*np.mean(covered, axis=0)))

# %% [markdown]
"""
The estimate is the same either way. But the "95%" interval that counts rows misses more than one time in three. (*Linearised* names the formula behind the interval that counts patients.) The explorer sets the two kinds side by side.

1. Set the ICC to 0, and add rows. Do the two sides agree? Do the intervals shrink?
2. Set it to 1, and add rows. Which side pretends to learn something?
3. At an ICC of 0.5, go from 5 rows each to 20. How much narrower do the honest intervals get? Would you rather have had twice the patients?
"""

# %%
from lessonlib.widgets import ClusterExplorer

explorer = ClusterExplorer()
explorer

# %% [markdown]
"""
<details><summary>Answers</summary>

1. Both shrink, since every row is new evidence. Counting patients is a little more cautious.
2. Counting rows. Its intervals shrink, though the new rows are copies, and most of them then miss the truth.
3. By less than a tenth. Twice the patients would have taken off nearly a third.

</details>

`cluster` needs enough clusters to see how they vary, and warns below 50.  There were two separate repairs here. Splitting by speaker, in lesson 11, made the *estimate* honest. Counting speakers makes its
*interval* honest. You need both.

## When the negatives were undersampled

Fraud is rare and files are large, so an analyst keeps every fraud and one in twenty of the other payments. This is called **undersampling**, or downsampling. Say that the model flags
80 frauds and 20 good payments in that file. Its precision seems to be 80 / 100. But each good payment stands for twenty, so in use there would
be about 400 false alarms, and the precision would be 80 / 480, or 0.17.

The repair is to **weight each row by the number of cases that it stands for**, which is 1 over its chance of being kept. We can check it on 200,000
simulated payments, 1% of them frauds, whose probabilities are the true chances.
"""

# %%
from scipy.special import expit  # turns log-odds into a probability

fraud, x = datasets.simulated_scores(2000, 198_000, separation=2, random_state=0)
p = expit(2 * x - 2 + np.log(1 / 99))  # the true chance of fraud, for these two bell curves

kept = (fraud == 1) | (np.random.default_rng(1).random(len(fraud)) < 1 / 20)
weight = np.where(fraud[kept] == 1, 1, 20)


# %%
from sklearn.metrics import average_precision_score, precision_score, recall_score, roc_auc_score


def summary(y, p, weight=None):
    return {
        "AUC": roc_auc_score(y, p, sample_weight=weight),
        "recall": recall_score(y, p >= 0.05, sample_weight=weight),
        "AP": average_precision_score(y, p, sample_weight=weight),
        "precision": precision_score(y, p >= 0.05, sample_weight=weight),
    }


table = {"all payments": summary(fraud, p), "undersampled": summary(fraud[kept], p[kept])}
table["with weights"] = summary(fraud[kept], p[kept], weight)
pd.DataFrame(table).T.round(2)

# %% [markdown]
"""
The AUC and the recall survive the undersampling, as lesson 06 would predict. AP and precision are
far too high, and the weights put them right. Training has the same trouble: a model fitted to this file without weights gives odds that are about twenty times too high.

Weights repair the estimate, but they can't bring back the evidence, because we saw only one payment for each twenty.
For an interval, give `metric_interval` a `population_weight`, which allows for that.
"""

# %%
print("all payments:", metric_interval(fraud, p, "average_precision"))
found = metric_interval(fraud[kept], p[kept], "average_precision", population_weight=weight)
print("undersampled:", found)

# %% [markdown]
"""
The second interval is wider, as it should be. All of this needs the rows to have been dropped *at random*, with a known chance. If the analyst kept
only the payments that looked interesting, no weight can speak for the rest.

## Drift

A change in the data over time is called **drift**. In this simulation the model and its threshold stay the same, and the precision falls
twice, for different reasons. Can you tell them apart from the table?
"""

# %%
months = {}
for name, frauds, separation in [("May", 2000, 2), ("June", 700, 2), ("July", 2000, 1.1)]:
    y, x = datasets.simulated_scores(frauds, 40_000 - frauds, separation=separation, random_state=0)
    sweep = Sweep.from_scores(y, x)
    at = sweep.at(1.8)
    months[name] = [at.precision, at.prevalence, at.recall, at.fpr, sweep.auc]
pd.DataFrame(months, index=["precision", "prevalence", "recall", "FPR", "AUC"]).T.round(2)

# %% [markdown]
r"""
In June only the prevalence changed, which is called **label shift**. The recall, the FPR and the AUC have hardly moved, so the model ranks as well as ever, and needs no retraining. But its probabilities would now be too high. To mend them, multiply their [odds](primer.ipynb) by the new odds of a positive over the old, and then look at the threshold again. In July frauds look more like good payments, so the recall and the AUC fall. When the link between the features and the label changes like this, it is called **concept drift**. No threshold
can undo it, and it is time to look at the data and retrain. Precision alone can't tell you which of the two has happened.

## How many cases should I label?

Decide how wide an interval you can live with, and run the standard error backwards. For a rate $r$, give or take a **margin**,

$$n = \left(\frac{1.96}{\text{margin}}\right)^2 r\,(1 - r)$$

You must guess $r$. If you can't, take 0.5, which needs the most cases. Let's ask for ±0.05, and check it against Wilson's interval.
"""

# %%
from lessonlib import Confusion, rate_interval

for r in [0.5, 0.8]:
    n = int(np.ceil((1.96 / 0.05) ** 2 * r * (1 - r)))
    found = Confusion(tp=round(r * n), fn=n - round(r * n), fp=0, tn=0)
    print(f"{n} cases: {rate_interval(found, 'recall')}")

# %% [markdown]
"""
A few hundred, then. But $n$ counts the cases that the rate is *out of*. For a recall near 0.8 that is 246 positives, and at a prevalence of 2% you would label about
12,300 random cases to find them. If they come in clusters, multiply by the design effect. And for a rate close to 0 or 1 the formula asks for too few, so check with
`rate_interval`, as we did.

## Exercises

*Back after a break? Click the exercise that you had reached, and choose **Run → Run All Above Selected Cell**.*

**1. By hand.** A test set has 6 photographs from each of 40 patients, with an ICC of 0.4. What is the design effect, and what is the effective sample size?
"""

# %%
answer = {"design_effect": ..., "effective_size": ...}
lesson12.effective_sample_size.check(answer)

# %% [markdown]
"""
**2. Count people.** `right` holds 1 or 0 for each row, and `person` says whose row it is. Both are NumPy arrays, and everyone has the same number of rows. Return the standard error of the accuracy,
as we found it for the speakers.
"""


# %%
def standard_error(right, person):
    return ...


lesson12.standard_error.check(standard_error)

# %% [markdown]
"""
**3. In scikit-learn.** A file keeps every positive, and a random share `kept` of the negatives. `y` holds its 0s and 1s, and `p` its probabilities. Return the average precision that you would expect in use, and the
precision at a threshold of 0.5.
"""


# %%
def scores_in_use(y, p, kept):
    return ..., ...


lesson12.scores_in_use.check(scores_in_use)

# %% [markdown]
"""
**4. Plan a study.** Return how many random cases to label, to know a recall within `margin`. Round the number of positives up to a whole number, and then
find how many cases hold that many on average.
"""


# %%
def cases_to_label(recall, margin, prevalence):
    return ...


lesson12.cases_to_label.check(cases_to_label)

# %% [markdown]
"""
## Check your understanding
"""

# %%
lesson12.quiz()

# %% [markdown]
"""
## What to take away

- Ask how the rows were chosen. The file won't tell you.
- If they come in clusters, count the clusters. Your evidence is the effective sample size.
- If a class was undersampled, weight it back.
- When precision falls, check the prevalence, the recall, the FPR and the AUC.
- A margin of ±0.05 takes up to 385 independent cases of the kind that the rate is out of.

One thing we have never doubted is the labels. What if they come from a hurried person, or from another model?

**Next:** [13 · Judging labels and judges](13_judging_labels_and_judges.ipynb) · [Glossary](glossary.ipynb) ·
[Which metric, when](which_metric.ipynb)
"""

# %% [markdown]
"""
## Optional: a cluster bootstrap in plain SciPy

Without `lessonlib`, use the **cluster bootstrap**: draw whole patients with replacement, and take all the rows of each. Here it is for the last of our simulated studies.
"""

# %%
from scipy.stats import bootstrap

y, score, patient = datasets.clustered_scores(60, 10, icc=0.5, random_state=399)
rows_of = pd.Series(patient).groupby(patient).indices  # the row numbers of each patient


def auc_of(patients):
    rows = np.concatenate([rows_of[each] for each in patients])
    return roc_auc_score(y[rows], score[rows])


found = bootstrap([np.unique(patient)], auc_of, n_resamples=500, random_state=0)
print("counting patients:", np.round(found.confidence_interval, 2))

# %% [markdown]
"""
That is close to the linearised interval. The formula works out how far each row pulls the AUC up or down, adds up the pulls of each patient, and measures how much the patients' totals differ.
"""

# %% [markdown]
"""
## Optional: one number, several subgroups

A test set is usually a mixture, and its score needn't be true of any part of it. How well does an abalone's length tell whether it has 10 rings or more?
"""

# %% alt="Intervals for the AUC of length. All snails together get 0.80, and infants 0.84, but females only 0.66 and males 0.72."
snails = datasets.abalone().assign(older=lambda snails: snails.rings >= 10)
groups = {"all together": snails}
for sex in ["infant", "female", "male"]:
    groups[sex] = snails[snails.sex == sex]
aucs = {name: metric_interval(g.older, g.length, "auc") for name, g in groups.items()}

ax = plots.intervals(aucs)
ax.set(title="Length says less about adults than the total suggests", xlabel="AUC (guessing: 0.5)")
print({name: round(auc.estimate, 2) for name, auc in aucs.items()})

# %% [markdown]
"""
Someone who handles only adult snails would be let down by "0.80". Part of that figure comes from telling infants, which are short and mostly young, from adults.

The pooled AUC can even beat *every* group's. Take two wards of ten patients. Eight are ill in intensive care, and two on the general ward. A lazy model gives
everyone in intensive care 0.8, and everyone else 0.2. Within a ward all the scores tie, so its AUC there is 0.5.
"""

# %%
ill = [1] * 8 + [0] * 2 + [1] * 2 + [0] * 8
print("both wards together: AUC", Sweep.from_scores(ill, [0.8] * 10 + [0.2] * 10).auc)

# %% [markdown]
"""
Of the 100 pairs of an ill and a well patient, it wins 8 × 8 = 64 and ties 32, which count half: 80 in all. It has learned which ward you are on, and the doctors knew that already.
**Report the groups within which the decision is made.** Choose them before you look, though, and give intervals: each 95% interval has one chance in forty of lying wholly below the truth. So among twenty equal groups, the chance that at least one
looks clearly bad by luck is about 40%.
"""

# %% [markdown]
"""
## Optional: what to watch before the labels arrive

A fraud may take months to be confirmed, and until then you have no recall and no precision. But from the first day you can watch the distribution of each feature, the share of missing values, the distribution
of the scores, and the share of cases flagged. A change in the features alone is called **covariate shift**.

Treat these as alarms, and not as measures of quality. They can move while the model stays good, and concept drift can ruin a model without moving any of them. So also have a small random sample labelled quickly, including
cases that were *not* flagged, or you will never learn what you miss.

*Data: vowels by Deterding, Niranjan and Robinson (1988), and abalone by Nash, Sellers, Talbot, Cawthorn and Ford (1994), from the UCI Machine Learning
Repository, CC BY 4.0.*
"""

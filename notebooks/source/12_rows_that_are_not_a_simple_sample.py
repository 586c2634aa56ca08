# %% [markdown]
"""
# 12 · Rows that are not a simple sample

**"I have 990 rows, but only 15 people. How much evidence is that?"**

So far we have treated a test set as a **simple sample**: each row drawn on its own, and with the same chance, from the cases
that the model will meet. Real test sets are often made in other ways. Rows come in bunches, or somebody has thrown most of the negatives away, or
several places and months are mixed together. We take those in turn, and end by working out how many cases to label.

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
## Rows that come in bunches

Start with an absurd case. A model is right on 16 of 25 patients, so its accuracy is 0.64, with the standard error of lesson 09:

$$\sqrt{\frac{0.64 \times 0.36}{25}} = 0.096$$

Now paste each row into the file four times. The accuracy is still 0.64, but $n$ is 100, and the standard error has halved. We have
learned nothing, and are twice as sure.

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
print(f"the 990 rows are worth {990 * (by_rows / by_people) ** 2:.0f} independent ones")

# %% [markdown]
r"""
The honest error is nearly twice as large, and the 990 rows are worth roughly 300. That is far more than 15, because a speaker's rows are
not all alike. With $m$ rows in each cluster,

$$\text{worth} = \frac{\text{rows}}{1 + (m - 1) \times \text{likeness}}$$

The **likeness**, or *intraclass correlation*, is 0 if two rows of a cluster are no more alike than any others, and 1 if they are
copies. The divisor is the **design effect**. Our pasted file had $m = 4$ and a likeness of 1, so its 100 rows were worth 25. For the vowels, what is alike
is whether the model gets a row right. A speaker's six rows for one vowel are much alike, and different vowels hardly at all. That averages out at only 0.04, but it is multiplied by 65.

## A tempting mistake: "more rows, so a narrower interval"

For an AUC we can't just average people, since a patient may have no positive row at all. Instead we tell `metric_interval` which rows
belong together, with `cluster`. Let's measure what that is worth, on simulated studies of 60 patients with 10 scans each. Each patient is ill or well throughout, and here the likeness is that of a patient's scores. The true AUC is 0.76.
"""

# %%
covered = []
for seed in range(400):
    y, score, patient = datasets.clustered_scores(60, 10, likeness=0.5, random_state=seed)
    both = metric_interval(y, score, "auc"), metric_interval(y, score, "auc", cluster=patient)
    covered.append([interval.low <= 0.76 <= interval.high for interval in both])
print("the last study, counting rows:    ", both[0])
print("the last study, counting patients:", both[1])
print("coverage: {:.0%} counting rows, {:.0%} counting patients".format(*np.mean(covered, axis=0)))

# %% [markdown]
"""
The estimate is the same either way. But the "95%" interval that counts rows misses more than one time in three. (*Linearised* names the formula
for clusters. Like DeLong's, it works out each row's pull on the AUC, but it adds up the pulls of each patient before it measures their spread.)

1. Set the likeness to 0, and add rows. Do the two sides agree? Do the intervals shrink?
2. Set it to 1, and add rows. Which side pretends to learn something?
3. At a likeness of 0.5, go from 5 rows each to 20. How much more are they worth? Would you rather have had twice the patients?
"""

# %%
from lessonlib.widgets import ClusterExplorer

explorer = ClusterExplorer()
explorer

# %% [markdown]
"""
`cluster` needs enough clusters to see how they vary, and warns below 50. With 15 speakers, our own standard error is rough too.

Notice that there were two separate repairs. Splitting by speaker, in lesson 11, made the *estimate* honest. Counting speakers makes its
*interval* honest. You need both.

## When most of the negatives were thrown away

Fraud is rare and files are large, so an analyst keeps every fraud and one in twenty of the other payments. Say that the model flags
80 frauds and 20 good payments in that file. Its precision seems to be 80 / 100. But each good payment stands for twenty, so in use there would
be about 400 false alarms, and the precision would be 80 / 480, or 0.17.

That is the whole repair: **weight each row by the number of cases that it stands for**, which is 1 over its chance of being kept. We can check it on 200,000
simulated payments, 1% of them frauds, whose probabilities are perfectly calibrated.
"""

# %%
from scipy.special import expit  # turns log-odds into a probability

fraud, x = datasets.simulated_scores(2000, 198_000, separation=2, random_state=0)
p = expit(2 * x - 2 + np.log(1 / 99))  # the true chance of fraud, for these two bell curves

kept = (fraud == 1) | (np.random.default_rng(1).random(len(fraud)) < 1 / 20)
weight = np.where(fraud[kept] == 1, 1, 20)


# %%
def summary(y, p, weight=None):
    sweep = Sweep.from_scores(y, p, sample_weight=weight)
    at = sweep.at(0.05)
    ranking = {"AUC": sweep.auc, "AP": sweep.average_precision}
    rates = {"recall": at.recall, "FPR": at.fpr, "precision": at.precision}
    calibration = {"mean p": np.average(p, weights=weight), "prevalence": at.prevalence}
    return ranking | rates | calibration


table = {"all payments": summary(fraud, p), "thinned": summary(fraud[kept], p[kept])}
table["thinned, weighted"] = summary(fraud[kept], p[kept], weight)
pd.DataFrame(table).T.round(2)

# %% [markdown]
"""
Read down each column. The AUC, the recall and the FPR survive the thinning, as lesson 06 would predict. AP and precision (here at a threshold of 0.05) are
wildly flattered. And the last two columns accuse a perfectly calibrated model of predicting far too little fraud. "Correct" it on this file, or train
on this file, and its odds will be twenty times too high in use. The weights put all of it right.

Weights repair the estimate, but they can't bring back the evidence. A `Sweep`'s `sample_weight` means copies, as if we had really seen twenty payments for each one.
For an interval, give `metric_interval` a `population_weight`, which knows that we saw only one.
"""

# %%
print("all payments:", metric_interval(fraud, p, "average_precision"))
thinned = metric_interval(fraud[kept], p[kept], "average_precision", population_weight=weight)
print("thinned:     ", thinned)

# %% [markdown]
"""
The second interval is wider, as it should be. All of this needs the rows to have been dropped *at random*, with a known chance. If the analyst kept
only the payments that looked interesting, no weight can speak for the rest.

## One number, several groups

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
**Report the groups within which the decision is made.** Choose them before you look, though, and give intervals: among twenty small groups, one will
look bad by luck.

## One number, several months

Months are groups too, and a change from one to the next is called **drift**. In this simulation the model and its threshold stay the same, and the precision falls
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
In June the **prevalence** drifted. There is less fraud, but the recall, the FPR and the AUC have hardly moved. The model ranks as well as ever, and needs at most a new
threshold or calibration. In July the **scores** drifted: frauds now look more like good payments, so the recall and the AUC fall. No threshold
can undo that, and it is time to look at the data and retrain. (Had all the scores slid up or down together, the AUC would have stayed, and moving the threshold would do.) Precision alone can't tell you which month you are in.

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

**1. By hand.** A test set has 6 photographs from each of 40 patients, with a likeness of 0.4. What is the design effect, and how many independent rows is the set worth?
"""

# %%
answer = {"design_effect": ..., "worth": ...}
lesson12.by_hand.check(answer)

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
**3. Undo the thinning.** This file keeps every old snail (20 rings or more), and every tenth one of the others. Flag the snails whose `shell_weight` is at least 0.4. From this file
alone, estimate the precision and the recall among *all* snails, to three decimals.
"""

# %%
old = snails.rings >= 20
thin = pd.concat([snails[old], snails[~old].iloc[::10]])

answer = {"precision": ..., "recall": ...}
lesson12.undo_the_thinning.check(answer)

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
- If they come in clusters, count the clusters: `cluster=`, or `--cluster` in the report.
- If a class was thinned out, weight it back: `population_weight=`, or `--population-weight`.
- Look at groups and months apart. When precision falls, check the prevalence, the recall, the FPR and the AUC.
- A margin of ±0.05 takes up to 385 independent cases of the kind that the rate is out of.

One thing we have never doubted is the labels. What if they come from a hurried person, or from another model?

**Next:** [13 · Judging labels and judges](13_judging_labels_and_judges.ipynb) · [Glossary](glossary.ipynb) ·
[Which metric, when](which_metric.ipynb)

*Data: vowels by Deterding, Niranjan and Robinson (1988), and abalone by Nash, Sellers, Talbot, Cawthorn and Ford (1994), from the UCI Machine Learning
Repository, CC BY 4.0.*
"""

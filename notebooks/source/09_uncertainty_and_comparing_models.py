# %% [markdown]
"""
# 09 · Uncertainty and comparing models

Model A has an AUC of 0.86, and model B has 0.83. **Is A really better?** Both numbers came from one test set,
and another test set would have given others. In this lesson we find out how much a measure varies from one test set to another, put an
interval around it, and compare two models fairly.

*The core takes about 50 minutes in two sittings, and the optional sections at the end about 15 more. It builds on lesson [05](05_roc_construction.ipynb).*

*Opened this notebook on its own, as on Colab? First run `%pip install PATH`, where PATH is the course's folder or its `.whl` file.*
"""

# %%
import matplotlib.pyplot as plt
import numpy as np

from lessonlib import Confusion, Sweep, datasets, plots
from lessonlib.exercises import lesson09

lesson09.prediction()

# %% [markdown]
"""
## How much does a measure vary?

With simulated scores we can do what real life never allows: test one classifier on 300 fresh test sets, and see
how much its AUC varies. Each test set has P positives and N negatives. `study` makes one such test set, in which the positives score higher by `separation` on average.

The true AUC is the one that we would get on endless data. For this simulation there is a formula for it, which you don't need to follow.
"""

# %%
from scipy.stats import norm


def study(P, N, seed, separation=1.5):
    y, score = datasets.simulated_scores(P, N, separation=separation, random_state=seed)
    return Sweep.from_scores(y, score)


def true_auc(separation):  # a formula for this simulation only
    return norm.cdf(separation / np.sqrt(2))


# %%
print(f"true AUC {true_auc(1.5):.3f}")
for P, N in [(20, 200), (20, 20_000), (200, 200)]:
    aucs = [study(P, N, seed).auc for seed in range(300)]
    low, high = np.quantile(aucs, [0.025, 0.975])  # leaves out 2.5% at each end
    print(f"{P:>3} positives, {N:>5} negatives: 95% of AUCs from {low:.2f} to {high:.2f}")

# %% [markdown]
r"""
The difference between a test set's result and the true value is called **sampling error**. With 20 positives it is large: the same classifier can look ordinary or excellent. Adding nearly 20,000 negatives hardly helps,
while adding 180 positives halves the range. For the AUC, the smaller class usually matters most.

For a rate, what matters is the number of cases that the rate is *out of*. That is the positives for recall, the
negatives for specificity, and all the cases for accuracy. So when someone tells you the size of their test set, ask for the size of each class.

In practice we have only one test set, and we must judge the sampling error from it. A **95% confidence interval** is a
range around our result. It is worked out by a method whose range contains the true value in 95% of studies.

The methods in this lesson assume that the
rows are **independent**: a thousand scans of ten patients are not a thousand pieces of evidence.

## For a rate: Wilson's interval

A model finds 18 of 20 positives, so its recall is $r = 0.9$. The typical size of a sampling error is called the
**standard error**. For a share of $n$ cases, it is

$$\text{SE} = \sqrt{\frac{r\,(1 - r)}{n}} = \sqrt{\frac{0.9 \times 0.1}{20}} = 0.067$$

Imagine many studies of this model, and a histogram of their recalls. Most would be near the true recall, and fewer would be far from it, so the histogram would have the shape of a bell. This shape is called the *normal distribution*, and you will see one in the next section. With that shape, 95% of the studies land within 1.96 standard errors of the true value.

So the simplest interval is 0.9 ± 1.96 × 0.067, which runs from 0.77 to 1.03. It is called the **Wald interval**, and here it has two faults. No recall can be 1.03.
And if the model had found all 20, the standard error would be 0, so we would claim to be certain.

**Wilson's interval** asks the opposite question: for which true recalls would 18 of 20 be no surprise?

- Suppose that the true recall is 0.75. Its standard error is 0.097, so 95% of studies get from 0.56 to 0.94. Our 0.9 is in that range, so we keep 0.75.
- Suppose that it is 0.6. Its standard error is 0.110, so 95% of studies get from 0.39 to 0.81. Our 0.9 is outside that range, so we reject 0.6.

We can try every possible recall in the same way.
"""

# %%
r = np.linspace(0, 1, 10_001)
no_surprise = np.abs(18 / 20 - r) <= 1.96 * np.sqrt(r * (1 - r) / 20)
print(f"from {r[no_surprise].min():.3f} to {r[no_surprise].max():.3f}")

# %% [markdown]
"""
`rate_interval` gets the same ends from a formula, for recall, precision or any other share of cases. scikit-learn has no
intervals, but SciPy has this one.
"""

# %%
from scipy.stats import binomtest

from lessonlib import rate_interval

print("18 of 20:", rate_interval(Confusion(tp=18, fn=2, fp=10, tn=90), "recall"))
print("20 of 20:", rate_interval(Confusion(tp=20, fn=0, fp=10, tn=90), "recall"))
print("by SciPy:", np.round(binomtest(18, 20).proportion_ci(method="wilson"), 3))

# %% [markdown]
"""
So a model that finds all of 20 positives could still have a true recall as low as 0.84.

## For any measure: the bootstrap

If we had 300 test sets, we could simply see how much any measure varies. We have only one, but it is the best picture that we have of the cases that the model will meet. So the **bootstrap**
draws new test sets from that one.

1. Pick a row at random, note it, and put it back. This is called drawing *with replacement*.
2. Do that until you have as many rows as you began with. From the five rows A, B, C, D and E, you might get B, B, E, A and D. That is one **resample**.
3. Work out the measure on the resample.
4. Repeat a thousand times, and keep the middle 95% of the results.

Let's try it on real data. An abalone is a sea snail, whose age is shown by the rings in its shell. Of 4,177 abalone, 62 have 20 rings or more, and we call those old. Our score is the weight of the shell.
"""

# %%
snails = datasets.abalone()
old, shell = (snails.rings >= 20).to_numpy(), snails.shell_weight.to_numpy()

snails[["shell_weight", "whole_weight", "rings"]].head(3)

# %% alt="A histogram of the AUC in 1,000 resamples. It is bell-shaped, and its middle 95% runs from 0.79 to 0.88."
rng, aucs = np.random.default_rng(0), []
for _ in range(1000):
    rows = rng.choice(len(old), len(old))
    aucs.append(Sweep.from_scores(old[rows], shell[rows]).auc)
low, high = np.quantile(aucs, [0.025, 0.975])
print(f"the middle 95%: {low:.2f} to {high:.2f}")

_, ax = plt.subplots(figsize=(6.4, 3.4), layout="constrained")
ax.hist(aucs, bins=30, color="0.75")
ax.vlines([low, high], 0, 100, color="black", linestyles="--", label="ends of the middle 95%")
ax.set(xlabel="AUC of a resample", ylabel="Resamples", title="The AUC varies by about ±0.05")
_ = ax.figure.legend(loc="outside lower center")

# %% [markdown]
"""
Each resample gives a slightly different AUC. The range between the dashed lines is the bootstrap's 95% interval. With so few positives, this AUC is known only to about ±0.05.

For the AUC there is also a formula, **DeLong's** method, which needs no resampling and is the one that most papers use. `metric_interval` gives an interval for any measure, by its name. It picks a published method that suits the data, and prints that method's name.
"""

# %%
from lessonlib import metric_interval

print("AUC:      ", metric_interval(old, shell, "auc"))
print("recall:   ", metric_interval(old, shell, "recall", threshold=0.4))
print("mean cost:", metric_interval(old, shell, "cost", threshold=0.4, fp_cost=1, fn_cost=20))
print("AUC of a perfect 10 + 10:", metric_interval([0] * 10 + [1] * 10, range(20), "auc"))

# %% [markdown]
"""
DeLong's interval agrees with our bootstrap. The third line is the mean cost of a snail, if a false alarm costs 1 and a miss costs 20. Its method, MOVER, combines Wilson's intervals for the two kinds of mistake.

In the last line, ten positives all score above ten negatives. Every resample of those cases is perfect too, so the bootstrap's interval would have no width, and neither would DeLong's. Twenty cases can't make us certain, so `metric_interval`
used a *small-sample* method instead. That method counts only the cases of the smaller class, which here is 10. All 10 were ranked rightly, so it gives Wilson's interval for 10 out of 10.

## Does a 95% interval really work 95% of the time?

We can test that. Here are 40 studies of one classifier, each with its DeLong interval. The share of intervals that contain the true value is called their **coverage**. If the coverage is 95%, about two of the 40 will fail to contain it. Here four fail, and they are drawn in pink. The dotted line is the true AUC. Forty studies are too few to judge by, but larger trials show that DeLong's coverage is below 95% when there are few positives.

1. Go from 20 positives to 200. By what factor do the intervals shrink? Is it ten?
2. Go back to 20, and raise the negatives instead. How much does that help?
3. Try 5 positives. Which intervals fail: those of the studies whose AUC is too low, or of those whose AUC is too high? Are their intervals wide or narrow?
"""

# %%
from lessonlib.widgets import SamplingExplorer

explorer = SamplingExplorer()
explorer

# %% [markdown]
r"""
<details><summary>Answers</summary>

1. By a little over two. The formula for a standard error divides by $\sqrt{n}$. So with ten times the cases, it is divided by $\sqrt{10}$, which is about 3. But some of the error comes from the negatives, and we didn't add any of those. So the interval shrinks by less than 3.
2. It helps very little.
3. Nearly all of them have an AUC that is too high, and a narrow interval. Those studies happened to contain no positive with a low score. That raises their AUC, and it also makes their positives look alike, which lowers their standard error.

</details>

For this reason, `metric_interval` uses DeLong's plain interval only with 30 or more cases in each class, and only if the classes overlap enough. If the two classes hardly overlap, the sample shows too little of how the model goes wrong. It then uses a small-sample method. If a sample is too poor for any method, it gives you a warning that says why.

*This is the end of the first sitting. When you come back, click the next cell of code, and choose **Run → Run All Above Selected Cell**.* <!-- site: *This is the end of the first sitting.* -->

## A tempting mistake: "the intervals overlap, so the models are equal"

Here is a real pair of AUCs like those of the opening question. Which is the better sign that a snail is mature, with 10 rings or more: the weight of its shell, or of
the whole animal? Suppose that we had measured only 500 snails.
"""

# %%
from lessonlib import compare_scores

few = snails.sample(500, random_state=0)
mature = few.rings >= 10
names = ["shell_weight", "whole_weight"]
each = {name: metric_interval(mature, few[name], "auc") for name in names}
paired = compare_scores(mature, few.shell_weight, few.whole_weight, "auc")

# %% panels=2 alt="First: the intervals for the AUCs of shell_weight and whole_weight overlap. Second: the interval for their difference, from 0.018 to 0.039, lies well above 0."
left, right = plots.side_by_side(2)
plots.intervals(each, ax=left).set(title="Taken separately, they overlap", xlabel="AUC")
plots.intervals({"shell − whole": paired.difference}, ax=right)
right.axvline(0, linestyle=":", color="grey")
right.set(title="Yet the difference is above 0", xlabel="Difference in AUC")
right.figure.set_figheight(2.4)
paired

# %% [markdown]
"""
The separate intervals overlap widely, and yet there is no real doubt that the shell is better. How can both be true?

The two scores were tested on the *same* snails. A sample with many difficult snails lowers both AUCs, and an easy
sample raises both. So much of the sampling error is shared. It makes each interval wide, but it cancels when we subtract one AUC from the other. A **paired** test,
`compare_scores`, puts the interval around the difference itself. For the AUC, this is DeLong's test.

It prints two more numbers.

- `z` is the difference divided by its standard error. DeLong's formula gives a standard error of 0.0053 for this difference, so `z` is 0.0283 / 0.0053, or about 5.3.
- The [**p-value**](primer.ipynb) says how surprising that is. Suppose that the two AUCs were really equal. Then 95% of studies would get a `z` between −2 and 2. Only about one in ten million would get a `z` as far from 0 as ours. That chance is the p-value, printed as 9.1e-08.

Without `lessonlib`, use SciPy's `bootstrap`. Give it the columns, and a function that works out the difference from them. Don't forget `paired=True`, which draws whole rows. Without it, each column
is resampled on its own, and the labels no longer belong to the scores.
"""

# %%
from scipy.stats import bootstrap
from sklearn.metrics import roc_auc_score


def gap(y, a, b):
    return roc_auc_score(y, a) - roc_auc_score(y, b)


columns = mature, few.shell_weight, few.whole_weight
found = bootstrap(columns, gap, paired=True, n_resamples=300, method="percentile", random_state=0)
print("the difference lies in", np.round(found.confidence_interval, 2))

# %% [markdown]
"""
So look at the interval of the difference. If it doesn't include 0, you have a winner, and you can ask whether the difference is
big enough to matter. If it includes 0, you can't tell which model is better. That doesn't show that they are equal.

## What an interval can't tell you

An interval takes account of sampling error only. It assumes that the test itself was fair. It can't tell that a feature reveals
the answer, or that you tried fifty models and reported the best. Lessons 11 to 13 are about such things.

## Exercises

*Back after a break? Click the exercise that you had reached, and choose **Run → Run All Above Selected Cell**.*

**1. By hand.** A test set has 1,000 cases, of which 25 are positive, and a model's recall on it is 0.8. What is the standard
error of that recall? How many positives, in all, would it take to halve it?
"""

# %%
answer = {"standard_error": ..., "positives_needed": ...}
lesson09.by_hand.check(answer)

# %% [markdown]
"""
**2. In SciPy.** Two models predicted the labels `a` and `b` for the same cases, whose true labels are `y`. Using `bootstrap`, with 2,000 resamples, return the two ends of a 95% interval for the accuracy of `a` minus that of `b`.
"""


# %%
def accuracy_gap(y, a, b):
    return ..., ...


lesson09.accuracy_gap.check(accuracy_gap)

# %% [markdown]
"""
**3. Give a verdict.** Using all of `snails`, is `diameter` or `length` the better score for finding those with 10 rings or more? And for
those with 20 or more? Answer each with `"diameter"`, `"length"` or `"can't tell"`.
"""

# %%
answer = {"ten_rings": ..., "twenty_rings": ...}
lesson09.give_a_verdict.check(answer)

# %% [markdown]
"""
## Check your understanding
"""

# %%
lesson09.quiz()

# %% [markdown]
"""
## What to take away

- Your evidence is the number of independent cases that a measure is out of.
- Give an interval. With few cases, or classes that hardly overlap, DeLong's plain interval and the bootstrap are too narrow.
- Compare models on the same cases, by the interval of their difference. Two separate intervals can overlap when the difference is real.
- An interval takes account of sampling error, and not of an unfair test.

You now have all the parts. In the next lesson you put them to work on a file of your own.

**Next:** [10 · Your own predictions](10_your_own_predictions.ipynb) · [Glossary](glossary.ipynb) ·
[Which metric, when](which_metric.ipynb)

**Further reading**

- SciPy's page on [`bootstrap`](https://docs.scipy.org/doc/scipy/reference/generated/scipy.stats.bootstrap.html) gives the method in three steps.
- Rainio, Teuho and Klén (2024) explain [how to choose a test that compares models](https://pmc.ncbi.nlm.nih.gov/articles/PMC10937649).
"""

# %% [markdown]
"""
## Optional: how many cases does a comparison need?

Before you pay for labels, simulate the study. Guess how good the two models are, and how alike. Then run the study many times at each size, and count how often the paired test finds the difference.
That share is the study's **power**, and 80% is a common aim. Here the true AUCs are 0.86 and 0.83, as in our opening question, which takes separations of 1.53 and 1.35. A quarter of the cases are positive. The [correlation](primer.ipynb) says how alike the two models' scores are.
"""


# %%
def finds_it(P, correlation, rng):
    y = np.repeat([1, 0], [P, 3 * P])
    noise = rng.multivariate_normal([0, 0], [[1, correlation], [correlation, 1]], len(y))
    a, b = noise[:, 0] + 1.53 * y, noise[:, 1] + 1.35 * y
    return compare_scores(y, a, b, "auc").difference.low > 0


rng = np.random.default_rng(0)
for correlation in [0.5, 0.9]:
    for P in [50, 200, 800]:
        power = np.mean([finds_it(P, correlation, rng) for _ in range(200)])
        print(f"scores correlated {correlation}, {P:>3} positives: power {power:.0%}")

# %% [markdown]
"""
It takes hundreds of positives, and far fewer when the two scores are alike. That also tests our explanation of the paired test: the more sampling error the models share, the more of it cancels. To plan for one AUC, run the
same loop, and look at the width of its interval.
"""

# %% [markdown]
r"""
## Optional: formulas for F1 and for a cost

You can get these two intervals without `lessonlib`, and without the bootstrap.

[F1](04_f_scores.ipynb) equals $2J / (1 + J)$, where $J = TP / (TP + FP + FN)$. That $J$ is a share of cases. So find Wilson's interval for $J$, and put each end through
the formula.

A mean cost is a mean, so its standard error is the standard deviation of the cases' own costs, divided by $\sqrt{n}$. This simple interval needs plenty of the more costly mistakes. With enough of them it agrees with the one that `metric_interval` gave us.
"""

# %%
from scipy.stats import sem

flagged = shell >= 0.4
J = np.array(binomtest(sum(old & flagged), sum(old | flagged)).proportion_ci(method="wilson"))
print("F1 lies in", np.round(2 * J / (1 + J), 3))

costs = 1 * (flagged & ~old) + 20 * (old & ~flagged)
print(f"cost {costs.mean():.2f}, give or take {1.96 * sem(costs):.2f}")


# %% [markdown]
"""
## Optional: how DeLong's method works

Recall the grid of pairs in lesson 05. Each positive beats some share of the negatives: one beats 95% of them, another only 40%. The AUC is the mean of those shares. With other positives, we would have
had other shares, and the standard error of their mean says how much that matters. The same is true of the negatives, each of which is beaten by some share of the positives. DeLong's method combines the two errors.
"""

# %%
wins = (shell[old][:, None] > shell[~old]) + 0.5 * (shell[old][:, None] == shell[~old])
error = np.hypot(sem(wins.mean(axis=1)), sem(wins.mean(axis=0)))
print(f"AUC {wins.mean():.3f}, give or take {1.96 * error:.3f}")

# %% [markdown]
"""
To read the library's version, run `from lessonlib import intervals` and then `intervals.delong??` in a notebook.

The bootstrap can show the same uncertainty along the whole curve. At each FPR, this band holds the middle 95% of the resampled recalls.
"""

# %% alt="An ROC curve with an AUC of 0.839, inside a wide band of uncertainty, since only 62 of the 4,177 snails are positive."
from lessonlib import roc_band

sweep = Sweep.from_scores(old, shell)
ax = plots.roc_curve(sweep, band=roc_band(sweep, random_state=0))
_ = ax.set(title="4,177 snails, but only 62 positives")


# %% [markdown]
"""
## Optional: measuring coverage

Let's measure the coverage of all four methods, on 300 studies. For Wilson's we take the recall at a fixed threshold, where the true value is 0.9.
"""


# %%
from lessonlib import auc_interval, bootstrap_interval


def covers(P, separation, seed):
    s = study(P, 200, seed, separation)
    threshold = separation - norm.ppf(0.9)  # 90% of all positives score above this
    wilson = rate_interval(s.at(threshold), "recall")
    for_auc = [auc_interval(s), bootstrap_interval(s, "auc", n_resamples=200, random_state=seed)]
    for_auc.append(auc_interval(s, method="small-sample"))
    truths = [(wilson, 0.9)] + [(interval, true_auc(separation)) for interval in for_auc]
    return [interval.low <= truth <= interval.high for interval, truth in truths]


# %%
import warnings

import pandas as pd

from lessonlib import InputWarning

coverage = pd.DataFrame(columns=["Wilson", "DeLong", "bootstrap", "small-sample"])
# DeLong's warns on small studies, and gives no interval for a perfect one: we count that a miss.
with warnings.catch_warnings(action="ignore", category=InputWarning):
    for P, separation in [(100, 1.5), (10, 1.5), (10, 3)]:
        name = f"{P} positives, true AUC {true_auc(separation):.2f}"
        coverage.loc[name] = np.mean([covers(P, separation, seed) for seed in range(300)], axis=0)
coverage.round(2)

# %% [markdown]
"""
With 100 positives, all four are close to 95%. With 10, Wilson's still is. DeLong's and the bootstrap
cover too seldom, and for a very good classifier they cover far too seldom. A small sample often contains none of the rare positives with low scores, and no resampling can bring back a case that isn't there.

The small-sample interval makes two changes. First, it works out DeLong's interval on the [log-odds](primer.ipynb) of the AUC, so that it reaches further down than up. Second, if the classes of a small sample hardly overlap, it uses the largest standard error that an AUC can have. That makes it wide: for these well-behaved scores, it is wider than it needs to be.

*Data: abalone by Nash, Sellers, Talbot, Cawthorn and Ford (1994), from the UCI Machine Learning Repository, CC BY 4.0.*
"""

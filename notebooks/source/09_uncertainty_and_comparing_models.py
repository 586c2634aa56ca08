# %% [markdown]
"""
# 09 · Uncertainty and comparing models

Model A has an AUC of 0.86, and model B has 0.83. **Is A really better?** Both numbers came from one test set,
and another test set would have given others. In this lesson we find out how much a measure can wobble, put an
interval around it, and compare two models fairly.

*Opened this notebook on its own, as on Colab? First run `%pip install PATH`, where PATH is the course's folder or zip file.*
"""

# %%
import numpy as np
import pandas as pd

from lessonlib import Confusion, Sweep, datasets, plots
from lessonlib.exercises import lesson09

lesson09.prediction()

# %% [markdown]
"""
## The rarer class sets the noise

With simulated scores we can do what real life never allows: test one classifier on 300 fresh test sets, and see
how much its AUC varies. Each test set has P positives and N negatives. The true AUC, on endless data, is 0.856.
"""

# %%
from scipy.stats import norm


def study(P, N, seed, separation=1.5):
    y, score = datasets.simulated_scores(P, N, separation=separation, random_state=seed)
    return Sweep.from_scores(y, score)


def true_auc(separation):  # the chance that one bell-curve score beats another
    return norm.cdf(separation / np.sqrt(2))


# %%
print(f"true AUC {true_auc(1.5):.3f}")
for P, N in [(20, 200), (20, 20_000), (200, 200)]:
    aucs = [study(P, N, seed).auc for seed in range(300)]
    low, high = np.quantile(aucs, [0.025, 0.975])  # leaves out 2.5% at each end
    print(f"{P:>3} positives, {N:>5} negatives: 95% of AUCs from {low:.2f} to {high:.2f}")

# %% [markdown]
r"""
With 20 positives, the same classifier can look middling or superb. Adding nearly 20,000 negatives hardly helps,
while adding 180 positives halves the range. **The rarer class sets most of the noise**, so when someone tells you the
size of their test set, ask how many cases of that class it had.

In practice we have only one test set, and must judge the wobble from that. A **95% confidence interval** is a
range worked out by a recipe that catches the true value in 95% of studies. We need three recipes. All three assume that the
rows are **independent**: a thousand scans of ten patients are not a thousand pieces of evidence.

## For a rate: Wilson's interval

A model finds 18 of 20 positives, so its recall is $r = 0.9$. The typical error of a share of $n$ cases, its
**standard error**, is

$$\text{SE} = \sqrt{\frac{r\,(1 - r)}{n}} = \sqrt{\frac{0.9 \times 0.1}{20}} = 0.067$$

Errors like this tend to follow a bell curve, 95% of which lies within 1.96 standard errors of its middle. So the
schoolbook interval reaches that far each way. That gives 0.77 to 1.03, and no recall is 1.03.
Worse, had the model found all 20, the standard error would be 0, and we would claim to be certain.

**Wilson's interval** turns the question round: under which true recalls would 18 of 20 be no surprise? We can
simply try them all, each with its own standard error.
"""

# %%
r = np.linspace(0, 1, 10_001)
no_surprise = np.abs(18 / 20 - r) <= 1.96 * np.sqrt(r * (1 - r) / 20)
print(f"from {r[no_surprise].min():.3f} to {r[no_surprise].max():.3f}")

# %% [markdown]
"""
`rate_interval` gets the same ends from a formula, for recall, precision or any other share of cases. (scikit-learn
has no intervals. SciPy has this one, in `binomtest`.)
"""

# %%
from lessonlib import rate_interval

print("18 of 20:", rate_interval(Confusion(tp=18, fn=2, fp=10, tn=90), "recall"))
print("20 of 20:", rate_interval(Confusion(tp=20, fn=0, fp=10, tn=90), "recall"))

# %% [markdown]
"""
So "we found every one" of 20 is quite consistent with missing one in seven.

## For other measures: the bootstrap

There is no such simple formula for F1, or for a cost. But we saw what to do if we had 300 test sets, and the
**bootstrap** fakes them. It draws a new test set from the one that we have, *with replacement*, so that some cases
come twice and others not at all. We draw from all the rows together, because the number of positives in a sample is luck too.

Our real example is the 62 old abalone, with the weight of the shell as the score.
"""

# %%
snails = datasets.abalone()
old, shell = (snails.rings >= 20).to_numpy(), snails.shell_weight.to_numpy()

rng, aucs = np.random.default_rng(0), []
for _ in range(1000):
    rows = rng.choice(len(old), len(old))
    aucs.append(Sweep.from_scores(old[rows], shell[rows]).auc)
print("the middle 95%:", np.quantile(aucs, [0.025, 0.975]).round(2))

# %% [markdown]
"""
`bootstrap_interval` does that for the AUC, for AP, or for any function of a sweep. (If a study *fixed* how many cases of each
class it took, `stratified=True` draws within each class.)

## For the AUC: DeLong's interval

The AUC does have a formula. Recall the grid of pairs in lesson 05: each positive has a row, and beats some share of
the negatives. The AUC is the mean of those shares, and a mean has a standard error, just as a share does. **DeLong's** method adds up
that wobble for the rows and for the columns. It needs no resampling, and is the one that most papers use.
"""

# %% alt="An ROC curve with an AUC of 0.839, inside a wide band of uncertainty, since only 62 of the 4,177 snails are positive."
from lessonlib import auc_interval, bootstrap_interval, roc_band

sweep = Sweep.from_scores(old, shell)
print("AUC, DeLong:   ", auc_interval(sweep))
print("AUC, bootstrap:", bootstrap_interval(sweep, "auc", random_state=0))
print("AP, bootstrap: ", bootstrap_interval(sweep, "average_precision", random_state=0))
print(f"AP of guessing:  {old.mean():.3f}")

ax = plots.roc_curve(sweep, band=roc_band(sweep, random_state=0))
_ = ax.set(title="4,177 snails, but only 62 positives")

# %% [markdown]
"""
The two recipes agree about the AUC. The band shows the same doubt along the curve: at each FPR, it holds the middle
95% of the resampled recalls. With a band this wide, the third decimal of the AUC is decoration.

## Do the recipes keep their promise?

"95%" is a claim that we can test. Here are 40 studies of one classifier, each with its DeLong interval. If the recipe
keeps its promise, about two will miss the truth. Here four do. Is that only luck?

1. Go from 20 positives to 200. By what factor do the intervals shrink? Is it ten?
2. Go back to 20, and raise the negatives instead. How much does that help?
3. Try 5 positives. Which studies miss: those that were too gloomy, or too cheerful? Are their intervals wide or narrow?
"""

# %%
from lessonlib.widgets import SamplingExplorer

explorer = SamplingExplorer()
explorer

# %% [markdown]
"""
The share of intervals that catch the truth is called their **coverage**. Let's measure it on 400 studies, for those
three recipes and a fourth that we will come to. For Wilson's we take the recall at a fixed threshold, where the true value is 0.9.
"""


# %%
def caught(P, separation, seed):
    s = study(P, 200, seed, separation)
    threshold = separation - norm.ppf(0.9)  # 90% of all positives score above this
    wilson = rate_interval(s.at(threshold), "recall")
    for_auc = [auc_interval(s), bootstrap_interval(s, "auc", n_resamples=400, random_state=seed)]
    for_auc.append(auc_interval(s, method="small-sample"))
    truths = [(wilson, 0.9)] + [(interval, true_auc(separation)) for interval in for_auc]
    return [interval.low <= truth <= interval.high for interval, truth in truths]


# %%
import warnings

from lessonlib import InputWarning

coverage = pd.DataFrame(columns=["Wilson", "DeLong", "bootstrap", "small-sample"])
# DeLong's warns on small studies, and gives no interval for a perfect one: we count that a miss.
with warnings.catch_warnings(action="ignore", category=InputWarning):
    for P, separation in [(100, 1.5), (10, 1.5), (10, 3)]:
        name = f"{P} positives, true AUC {true_auc(separation):.2f}"
        coverage.loc[name] = np.mean([caught(P, separation, seed) for seed in range(400)], axis=0)
coverage.round(2)

# %% [markdown]
"""
With 100 positives, all four are close to their promise. With 10, Wilson's holds up, but DeLong's and the bootstrap
fall short, and for a very good classifier they fall far short. A small sample often holds none of the rare hard positives.
It then looks both better and *steadier* than the truth, and no resampling can bring back a case that isn't there.

The **small-sample** interval mends that in Wilson's way, by asking which true AUCs would make ours no surprise. Where it
has seen few mistakes, it assumes a typical wobble instead of none.

## Which interval, when

You needn't remember where each recipe fails. `metric_interval` picks one that suits the data, and names it.
"""

# %%
from lessonlib import metric_interval

print("62 old snails:    ", metric_interval(old, shell, "auc"))
print("a perfect 10 + 10:", metric_interval([0] * 10 + [1] * 10, range(20), "auc"))

# %% [markdown]
"""
So a perfect score on twenty cases is consistent with a true AUC of 0.8.

| You have | Use | It rests on |
|:--|:--|:--|
| A rate, such as recall | `rate_interval` | Wilson's formula |
| An AUC | `metric_interval(y, score, "auc")` | DeLong's, or the small-sample interval where cases or mistakes are few |
| AP, or any function of a sweep | `metric_interval` | A formula for AP; the bootstrap, widened, for the rest |
| Two scores for the same cases | `compare_scores` | The same methods, on the difference |
| Two sets of predicted labels | `compare_predictions` | McNemar's test |
| Several rows for each patient, or a class that was thinned out | `metric_interval` or `compare_scores`, with `cluster=` or `population_weight=` | Counting patients, or weighting rows |

## A tempting mistake: "the intervals overlap, so it's a draw"

Now for the opening question. Which is the better sign that a snail has 10 rings or more: the weight of its shell, or of
the whole animal? Suppose that we had measured only 500 snails.
"""

# %%
from lessonlib import compare_scores

few = snails.sample(500, random_state=0)
older = few.rings >= 10
names = ["shell_weight", "whole_weight"]
each = {name: auc_interval(Sweep.from_scores(older, few[name])) for name in names}
paired = compare_scores(older, few.shell_weight, few.whole_weight, "auc")

# %% panels=2 alt="Left: the intervals for the AUCs of shell_weight and whole_weight overlap. Right: the interval for their difference, from 0.018 to 0.039, is well clear of 0."
left, right = plots.side_by_side(2)
plots.intervals(each, ax=left).set(title="Taken separately, they overlap", xlabel="AUC")
plots.intervals({"shell − whole": paired.difference}, reference=0, ax=right)
right.set(title="Yet the difference is clear of 0", xlabel="Difference in AUC")
right.figure.set_figheight(2.4)
paired

# %% [markdown]
"""
The separate intervals overlap widely, and yet there is no real doubt that the shell is better. How can both be true?

The two scores were tested on the *same* snails. A sample with many awkward snails drags both AUCs down, and an easy
sample lifts both. That shared luck makes each interval wide, but it cancels in the difference. A **paired** test,
`compare_scores`, puts the interval around the difference itself.

Its other two numbers say the same thing. This `z` is no model's score: it says that the difference lies 5.3 standard
errors from 0. The [**p-value**](primer.ipynb) is the chance of a gap at least that large if the two AUCs were really equal. Here it is
9.1e-08, about one in ten million.

So look at the interval of the difference. If it is clear of 0, you have a winner, and you can ask whether the margin is
big enough to care about. If it includes 0, you can't tell, which is not the same as a draw. Separate intervals
work one way only: if they don't touch, as for the two age groups of lesson 07, there is a difference. If they overlap,
they settle nothing.

## What no interval covers

An interval allows for the luck of the sample. It assumes that the test itself was fair. It is blind to a feature that gives
the answer away, to a world that has changed since the data was collected, and to your having tried fifty models and reported
the best. Lessons 11 to 13 are about those. And it describes this fitted model: training again on other rows adds a wobble of its own.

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
**2. The bootstrap's last step.** `values` is a NumPy array with a measure's value in each resample. Return the two ends of the
interval that holds the middle `level` of them, where `level` is a share such as 0.95. Use `np.quantile`.
"""


# %%
def middle(values, level):
    return ..., ...


lesson09.middle.check(middle)

# %% [markdown]
"""
**3. Give a verdict.** Using all of `snails`, is `diameter` or `length` the better score for finding the *older* snails (10
rings or more)? And for the *old* ones (20 or more)? Answer each with `"diameter"`, `"length"` or `"can't tell"`.
"""

# %%
answer = {"older": ..., "old": ...}
lesson09.which_is_better.check(answer)

# %% [markdown]
"""
## Check your understanding
"""

# %%
lesson09.quiz()

# %% [markdown]
"""
## What to take away

- Count the rarer class, and check that the rows are independent. That is how much evidence you have.
- Give an interval, and let `metric_interval` choose the recipe. With few cases, the usual ones are too narrow.
- Compare models on the same cases, by the interval of their difference. Overlap is no test.
- An interval covers luck. It doesn't cover an unfair test.

You now have all the parts. In the next lesson you put them to work on a file of your own.

**Next:** [10 · Your own predictions](10_your_own_predictions.ipynb) · [Glossary](glossary.ipynb) ·
[Which metric, when](which_metric.ipynb)

*Data: abalone by Nash, Sellers, Talbot, Cawthorn and Ford (1994), from the UCI Machine Learning Repository, CC BY 4.0.*
"""

# %% [markdown]
"""
# 00 · Start here

You have trained a classifier, and it is right 99% of the time. **Is it any good?**

It may be excellent, and it may be useless. By the end of this course you will be able to tell
which, to choose the score at which to act, and to say how sure you are. You need basic Python,
and to have fitted a model once. This page takes about 20 minutes.

## How a lesson works

A notebook is a column of text and code. Click the code below and press **Shift + Enter** to run it
and move on. Go through each lesson like that, from the top: later cells use what earlier ones made. <!-- site: A lesson is a column of text and code. Here the code has been run for you, and each result stands under it. The explorers are live, and you type your answers into boxes. -->

Type code with an English keyboard layout. A Chinese input method gives full-width brackets, commas and digits, as in `30/（30+10）`, and Python stops at them with a `SyntaxError`.

*Opened this notebook on its own, as on Colab? First run `%pip install PATH`, where PATH is the course's folder or its `.whl` file.*
"""

# %%
from lessonlib import Sweep, datasets
from lessonlib.exercises import lesson00
from lessonlib.widgets import ThresholdExplorer

# %% [markdown]
"""
Every lesson opens with a guess. Click an answer. The guess is not marked. A wrong
guess is useful, because it shows you what you had assumed.
"""

# %%
lesson00.prediction()

# %% [markdown]
"""
## Drag a threshold

Most classifiers don't really say yes or no. They give each case a **score**, and somebody has to
pick the **threshold** at which a score is high enough to act on.

Here are a spam filter's scores for ten emails. The orange triangles are spam, the *positives* that
we want to find. The blue circles are real emails, the *negatives*. The filter **flags** every email
on the line or to its right.
"""

# %%
is_spam, score = datasets.ten_cases()
sweep = Sweep.from_scores(is_spam, score)
explorer = ThresholdExplorer(sweep, panels=[], rates=["accuracy"])
explorer

# %% [markdown]
"""
Drag the line. (If it won't move, you are looking at a saved picture: run the cells first.) <!-- site: Drag the line. -->

The line cuts the emails into four groups, counted in the corners. Two are mistakes: the spam that
gets through (false negatives, FN), and the real emails that are flagged (false positives, FP). Try to get both down to zero.

<details><summary>Answers</summary>

You can't, because some real emails outscore some spam.

</details>

When you move the line, one kind of mistake becomes rarer and the other becomes more common. This course is about how to measure those mistakes, and how to choose between them. We will use one idea in every lesson:

> **Every measure of a decision is built from those four counts, and a curve is those four counts
> at each threshold.**

## Check an answer

Set the threshold as high as you can while still catching all the spam. How many real emails are
flagged? Put your number in place of the `...` below, and check it. Try a wrong number too: the
checks know the usual mistakes, and will tell you which one you made.
"""

# %%
answer = {"real_emails_flagged": ...}
lesson00.first_try.check(answer)

# %% [markdown]
"""
## The map

Each lesson has a core, which ends with exercises and a quiz. A core that takes more than 50 minutes has a marked break, so that you can do it in two sittings. After that come optional sections, which no exercise or quiz needs. If you came only for the metrics, you can start at 03. The [primer](primer.ipynb) has the
few ideas that you will have skipped.

The [review](review.ipynb) page has mixed questions for the end of each part, with new numbers each time. If you have met some of this before, its first set will tell you where to start.

| Part one: the measures | The question |
|:--|:--|
| [01 Decision boundaries](01_decision_boundaries.ipynb) | What does a classifier actually do? |
| [02 Coefficients are not importance](02_coefficients_are_not_importance.ipynb) | Which features does it rely on? |
| [03 The confusion matrix](03_confusion_matrix.ipynb) | What kinds of mistake does it make? |
| [04 F-scores](04_f_scores.ipynb) | Can one number sum them up? |
| [05 Building the ROC curve](05_roc_construction.ipynb) | How good is it before we pick a threshold? |
| [06 PR against ROC](06_pr_vs_roc_on_skewed_data.ipynb) | What changes when positives are rare? |

| Part two: the decisions | The question |
|:--|:--|
| [07 Choosing a threshold](07_choosing_a_threshold.ipynb) | At which score should we act? |
| [08 Calibration](08_calibration.ipynb) | Does 0.9 mean nine times in ten? |
| [09 Uncertainty and comparing models](09_uncertainty_and_comparing_models.ipynb) | Is A really better than B? |
| [10 Your own predictions](10_your_own_predictions.ipynb) | What should I say about *my* model? |

| Part three: the evidence | The question |
|:--|:--|
| [11 Splits and leakage](11_splits_and_leaks.ipynb) | Why did it do well in the test, and then fail in use? |
| [12 Rows that are not a simple sample](12_rows_that_are_not_a_simple_sample.ipynb) | How much evidence are 54,588 flights on 184 days? |
| [13 Judging labels and judges](13_judging_labels_and_judges.ipynb) | Is the new prompt better, and who graded it? |
| [14 The whole job](14_the_whole_job.ipynb) | Can I make a promise to a client, and keep it? |

One real problem returns in lessons 03, 06, 07, 08, 11 and 12: will this flight be cancelled? Each of those lessons sets it up again, so you can take them on their own.

Six pages are for looking things up: the [primer](primer.ipynb), for the little mathematics that we
use; the [glossary](glossary.ipynb), with each measure's other names and its Chinese terms;
[which metric, when](which_metric.ipynb); [troubleshooting](troubleshooting.ipynb), which goes from a strange result to its cause; [without lessonlib](without_lessonlib.ipynb), for each call in plain scikit-learn and SciPy; and a [checklist](checklist.ipynb) for reviewing someone else's claim.

## Short routes

If you have one job in mind, take these lessons in this order. Each route has all that its lessons build on.

| You | Take | To learn |
|:--|:--|:--|
| A clinician | [03](03_confusion_matrix.ipynb), [05](05_roc_construction.ipynb), [06](06_pr_vs_roc_on_skewed_data.ipynb), [07](07_choosing_a_threshold.ipynb), [08](08_calibration.ipynb), [09](09_uncertainty_and_comparing_models.ipynb), [10](10_your_own_predictions.ipynb), [11](11_splits_and_leaks.ipynb), [12](12_rows_that_are_not_a_simple_sample.ipynb), [14](14_the_whole_job.ipynb) | Sensitivity, PPV, cut-offs, calibration and intervals, and then the `clinic` case |
| A fraud analyst | [03](03_confusion_matrix.ipynb), [05](05_roc_construction.ipynb), [06](06_pr_vs_roc_on_skewed_data.ipynb), [07](07_choosing_a_threshold.ipynb), [09](09_uncertainty_and_comparing_models.ipynb), [11](11_splits_and_leaks.ipynb), [12](12_rows_that_are_not_a_simple_sample.ipynb), [14](14_the_whole_job.ipynb) | Rare positives, costs, leakage and undersampling, and then the `fraud` case |
| An evaluator of language models | [03](03_confusion_matrix.ipynb), [04](04_f_scores.ipynb), [05](05_roc_construction.ipynb), [06](06_pr_vs_roc_on_skewed_data.ipynb), [09](09_uncertainty_and_comparing_models.ipynb), [11](11_splits_and_leaks.ipynb), [13](13_judging_labels_and_judges.ipynb), [14](14_the_whole_job.ipynb) | F1, comparing prompts, refusals and judges, and then the `prompts` case |
| Someone with one hour | [03](03_confusion_matrix.ipynb), then the [checklist](checklist.ipynb) | The four counts, and what to ask |

## Your copies

In JupyterLab, the notebooks are your own copies, so change whatever you like, and save with **Ctrl + S**. When you come back another day,
`lessonlib start` opens the lesson where you last worked, and `lessonlib status` lists every exercise. Your answers will be
there, but Python will have forgotten everything: click the cell that you had reached, and choose **Run → Run All Above Selected Cell**.

If a notebook's results stop making sense, choose **Kernel → Restart Kernel and Run All Cells**. For a clean copy, rename yours and run
`lessonlib start` again.

This course comes in English and in Chinese: `lessonlib start FOLDER --language zh` copies the Chinese edition. There,
names in code, error messages and the report of lesson 10 stay in English, as you will meet them at work.

**Next:** [01 · Decision boundaries](01_decision_boundaries.ipynb)
"""

# %% [markdown]
"""
# 10 · Your own predictions

A colleague sends you a spreadsheet. It has an outcome for each patient and three candidate markers, with a few gaps.
She asks: **which marker should we use, at what cut-off, and what should we expect from it?**

In this lesson we go from that file to an answer that you could defend. Read it once with the sample file. Then, in the notebook, change one cell and run it on a file of your own.

*The core takes about 35 minutes, and the optional sections at the end about 10 more. It builds on lessons [06](06_pr_vs_roc_on_skewed_data.ipynb), [07](07_choosing_a_threshold.ipynb) and [09](09_uncertainty_and_comparing_models.ipynb).*

*Opened this notebook on its own, as on Colab? First run `%pip install PATH`, where PATH is the course's folder or its `.whl` file.*
"""

# %%
import pandas as pd

from lessonlib import Sweep, datasets
from lessonlib.exercises import lesson10
from lessonlib.reports import Report

lesson10.prediction()

# %% [markdown]
"""
## What you need

You need a table with a row for each case, a column for what really happened, and a column for each thing that
you want to judge: a model's probabilities, a raw measurement, or just the labels that a model predicted. Our sample is **simulated**: no
row is a real person, and no marker is a real test.
"""

# %%
pd.read_csv(datasets.sample_study_file()).head(4)

# %% [markdown]
"""
If your scores come from a model, they must be for cases that it wasn't trained on: a test set, or [out-of-fold](primer.ipynb) scores. No report can check that for you.

## The one cell to change

Decide what you need *before* you look at any results. Our colleague wants to catch at least 90% of the poor outcomes. In
medicine, recall is called sensitivity. She also knows that in her clinic only 5% of patients do poorly, far fewer than in
the study.

To use your own data, open this notebook in JupyterLab, and drag a CSV, JSON Lines, Parquet or spreadsheet file into the file list.
Then edit the cell below. The file is only read, and it stays on your computer.
"""

# %%
source = datasets.sample_study_file()  # or "my_file.xlsx", or a DataFrame
question = dict(
    label="outcome",  # the column of true outcomes
    pos_label="Poor",  # the one to find; leave it out for more than two classes
    scores=["marker_a", "marker_b", "marker_c"],
    at_least={"recall": 0.9},  # or fp_cost=1, fn_cost=5; or threshold=0.5
    prevalence=0.05,  # where the score will be used
)

# %% [markdown]
"""
Delete the lines that you don't need. If you have predicted labels and no scores, write `predicted=["old", "new"]` in place of the last three lines. If the file can be read in two ways, an error says which line to add.

There are more options, such as for groups, for clusters and for columns in another file. In a notebook, `help(Report)` lists them all.

From here on, the text describes the sample, and the code follows your cell. With no `scores`, the next two tables are empty,
the figure is a confusion matrix or each class's ROC curve, and there is no threshold to explore.

## 1. Count, and then rank
"""

# %%
report = Report(source, **question)
report.table().round(3)

# %% [markdown]
"""
Start on the left, with the counts. Rows that lack the outcome or the marker were **dropped**, so each marker has its
own count. If many are gone, find out why before you go on: when the sickest patients are the ones who couldn't be
tested, the results don't apply to such patients. Then look at the **positives**: about 70, so expect wide
intervals (lesson 09).

Now the measures. Each AUC is to be compared with 0.5 (lesson 05), and each average precision with the baseline beside it
(lesson 06). Marker A looks strong, B moderate, and C barely better than guessing. The last five columns are about each marker's cut-off, which we come to in step 3.

## 2. Is the best really the best?

The markers were measured on the same patients, so we compare them in pairs, on the rows that have both.
"""

# %%
report.comparisons()[["rows", "difference", "low", "high"]].round(3)

# %% [markdown]
"""
Each difference is the first AUC minus the second. Neither of A's intervals includes 0, so its lead is more than sampling error. If
one did include 0, you couldn't tell which marker was better. You would then look at the largest loss that the interval allows, and compare it with
other things, such as the price of the test. (With only one score, this table is empty.)

Here are the curves, with each marker's cut-off under our rule.
"""

# %% alt="Three ROC curves, each with its chosen threshold marked. marker_a is highest, with an AUC of 0.897, then marker_b with 0.776. marker_c, with 0.586, is close to guessing."
figure = report.figure()
figure

# %% [markdown]
"""
All three cut-offs reach the sensitivity that we asked for, so they lie at about the same height. They differ in how far to
the right they had to go, which is the false alarms that they cost. To save this for a paper, run
`figure.savefig("roc.pdf")`.

## 3. The decision

Now for the whole report. It opens with a verdict that you could read out at a meeting, and the cautions follow it. It ends with a methods paragraph, to paste into a paper.
"""

# %%
report

# %% [markdown]
"""
There are four things to find in it for marker A.

- **The cut-off** is 9, a value that really occurs in the file. It catches 63 of the 70 poor outcomes.
- **The interval** for that sensitivity reaches down to about 0.81. We asked for 0.9 and got it on these patients, which is
  not a promise for the next ones.
- **Precision** is 0.58 in the study, but about 0.14 in the clinic. There, six flags in seven will be false alarms. But
  an *unflagged* patient's risk falls from 5% to 0.7%, which is 1 − NPV. This is a test for ruling out.
- **The caution** under the verdict is lesson 07's: the cut-off was chosen on the rows that it is reported on. With enough
  rows, `choose_on` or `fold` corrects that.

The verdict ends by saying which rows were left out, and what it assumes. No report can check those assumptions, so you must check them yourself.

The column *p (Holm)* holds p-values that are raised to allow for testing three pairs. Our markers aren't probabilities. If your scores are, the report also has the calibration measures of [lesson 08](08_calibration.ipynb), and
`report.figure("reliability")` and `report.figure("decision-curve")` draw its figures.

## 4. Try to break it

Before you commit to a cut-off, see how much depends on it.

1. Move the line down until recall is 1. How many more false alarms did the last few positives cost?
2. Try to move it up from the start. It won't go, because this explorer keeps to your rule. How much room does the rule leave?
"""

# %%
explorer = report.explorer()  # for the best score; or name one, as in explorer("marker_b")
explorer

# %% [markdown]
r"""
<details><summary>Answers</summary>

1. The last 7 positives take the false alarms from 45 to 128.
2. None. The cut-off already finds exactly 90%, so one more miss would break the rule.

</details>

## 5. Say it

A result that can be defended gives the data, the rule, the numbers with their intervals, and the limits. For the sample:

> Among 231 patients with both values, 70 of whom did poorly, marker A had an AUC of 0.90 (95% interval 0.85 to 0.94),
> higher than either other marker in paired tests. We required a sensitivity of at least 0.90. A cut-off of 9 gave 0.90 (0.81
> to 0.95), with a specificity of 0.72 (0.65 to 0.78). At a prevalence of 5%, about 14% of flagged patients would do poorly.
> The marker and the cut-off were chosen on these patients, and should be confirmed on new ones.

To send the whole report to someone, run `report.save_html("report.html")`. That writes one page, explorer included, which
opens in any browser with no Python and no network. This command makes the same page from a copy of the file, with no notebook:

```sh
lessonlib report study.csv --label outcome --pos-label Poor --score marker_a --score marker_b \
    --score marker_c --at-least recall=0.9 --prevalence 0.05 --html report.html
```

If you started the course with `.uv/bin/uv run --no-dev lessonlib start`, run this from the same folder, with the same
`.uv/bin/uv run --no-dev` in front.

## Is it no worse than the test in use?

Say that the clinic now uses marker B with a cut-off of 47, and will switch to A if that loses no more than 5 points of sensitivity. This is a question of **non-inferiority**. Name the test in use as the `reference`, and
put a requirement on the lower end of the difference.
"""

# %%
switch = Report(
    datasets.sample_study_file(),
    label="outcome",
    pos_label="Poor",
    scores=["marker_a", "marker_b"],
    reference="marker_b",
    threshold={"marker_a": 9, "marker_b": 47},
    require_at_least={"recall_difference_low": -0.05},
    brief=True,
)
switch

# %% [markdown]
"""
This comparison uses the 218 patients who have both markers, so it differs a little from the table above. A is far more specific, and its sensitivity is not clearly lower. But the requirement is not met, for two reasons.

- These patients can't rule out a loss of 11 points. Failing to find a difference doesn't show that a test is no worse.
- Some patients lack a marker or an outcome, and they may be the very ones that A would miss. So a requirement is not met while any row is left out. If you know that the gaps have nothing to do with the illness, `allow_missing` says how large a share of each class you accept.

In a real study, fix both cut-offs and the margin beforehand.

## From two models to a report

Most often you start with models, and not with a file. `cross_val_predict` gives each case an [out-of-fold](primer.ipynb) score, from a model that never saw it. Put those scores in a table, with the number of each case's fold. Here we compare two models that look for sea snails with 15 rings or more.
"""

# %%
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict

snails = datasets.abalone().sample(2000, random_state=0)  # this also shuffles the rows
X = snails.loc[:, "length":"shell_weight"]
rows = pd.DataFrame({"old": snails.rings >= 15, "fold": [i % 5 for i in range(2000)]})
forest = RandomForestClassifier(50, min_samples_leaf=5, random_state=0)
for name, model in {"logistic": LogisticRegression(C=100), "forest": forest}.items():
    p = cross_val_predict(model, X, rows.old, cv=PredefinedSplit(rows.fold), method="predict_proba")
    rows[name] = p[:, 1]
options = dict(fold="fold", at_least={"recall": 0.8}, brief=True)
Report(rows, label="old", scores=["logistic", "forest"], **options)

# %% [markdown]
"""
Here the `'True'` cases are the old snails. Because of `fold`, each fold's threshold is chosen on the other four folds. So no case helps to choose its own threshold, and the recall may come out a little above or below the 0.8 that we asked for. The first caution says that the forest's is below it.

The report also says what its comparison leaves out. It allows for the sampling error of the test cases, but other training rows would have given other models. With few rows, be careful about naming a winner. Lesson 11 measures this.

## Exercise

*Back after a break? Click the exercise that you had reached, and choose **Run → Run All Above Selected Cell**.*

**Another question.** A second clinic would use marker A to start a risky treatment, so it needs a *specificity* of at least 0.95.
In the sample file, what sensitivity (recall) can it have? And what precision should it expect, at a prevalence of 5%?
"""

# %%
from lessonlib import best_threshold

study = pd.read_csv(datasets.sample_study_file()).dropna(subset=["outcome", "marker_a"])
marker = Sweep.from_scores(study.outcome, study.marker_a, pos_label="Poor")
first_clinic = best_threshold(marker, "specificity", at_least={"recall": 0.9})

answer = {"sensitivity": ..., "precision": ...}
lesson10.another_question.check(answer)

# %% [markdown]
"""
## Check your understanding
"""

# %%
lesson10.quiz()

# %% [markdown]
"""
## What to take away

Ask these of any classifier, your own most of all.

1. Were the test cases really new to it?
2. How many cases of the rarer class were there, and how many rows were left out?
3. What would doing nothing have scored?
4. Why this threshold, and on which rows was it chosen?
5. What are the four counts there, at the prevalence where it will be used, and for each group?
6. If its probabilities will be used, are they calibrated ([lesson 08](08_calibration.ipynb))?
7. How wide are the intervals?

That ends part two, and the [review](review.ipynb) page has a mixed set of questions on it. A report can only be as good as its rows, and the first of those questions is the one that it can't answer
for you. Part three is about the rows.

**Next:** [11 · Splits and leakage](11_splits_and_leaks.ipynb) · [Which metric, when](which_metric.ipynb) ·
[Glossary](glossary.ipynb)

**Further reading**

- Cohen and others (2016) give [the reason for each item of STARD](https://bmjopen.bmj.com/content/6/11/e012799.long), with examples of good reporting.
- [REFORMS](https://reforms.cs.princeton.edu/) is a checklist for reporting a machine learning study in any field.
"""

# %% [markdown]
"""
## Optional: validation, and what a journal will ask for

Testing on held-out rows from the data that built the model, by a split or by cross-validation, is **internal validation**. It guards against overfitting. With few cases, papers often use the bootstrap instead, to estimate the **optimism**: they repeat the whole fitting on each resample, see how much better it scores there than on the original rows, and take that off the training score. **External validation** tests the finished model, with its cut-off fixed, on patients from
another hospital or a later year. Only that shows whether the model works elsewhere. Results are often worse there, and calibration is often poor.

Medical journals have checklists of what to report: **STARD** for a study of a diagnostic test, and **TRIPOD+AI** for a prediction model. Both ask who the patients were and how they were chosen, how the outcome was established, what was missing, and for intervals.
Read the one that applies before you collect the data.
"""

# %% [markdown]
"""
## Optional: two other jobs

The same few lines serve very different problems. A fraud team has 300,000 payments, of which 0.2% are fraud. A needless review costs 1,
a missed fraud costs 50, a right decision costs nothing, and they can review at most 1,000 payments. We simulate their table.
"""

# %%
from lessonlib.models import sigmoid

is_fraud, z = datasets.simulated_scores(600, 299_400, separation=3, random_state=0)
payments = pd.DataFrame({"fraud": is_fraud, "risk": sigmoid(3 * z - 10.7).round(2)})

budget = dict(fp_cost=1, fn_cost=50, at_most={"flagged": 1000})
fraud = Report(payments, label="fraud", scores="risk", **budget)

# %%
found = fraud.to_dict()["scores"]["risk"]
print(f"AP {found['average_precision']:.3f}, baseline {found['baseline']}")
print(fraud.operating_points["risk"])

# %% [markdown]
"""
Here the number to lead with is AP, beside its tiny baseline, and the threshold comes from costs and a budget. The
budget is what stops the team from flagging more. Nearly half of the fraud goes unreviewed, which is a good argument for more staff. The steps are the
same: count, rank, decide, and say how sure you are.

A prompted language model often gives only labels, with no scores. Here are a real one's answers, under two prompts, on whether 1,000
sentences from film reviews are favourable. We also set a **requirement**: the *lower end* of each accuracy's interval must
reach 0.8.
"""

# %%
import textwrap

prompts = dict(label="label", predicted=["flan_one_word", "flan_either_or"])
reviews = Report(datasets.sentence_labels(), **prompts, require_at_least={"accuracy_low": 0.8})
print(textwrap.fill(reviews.to_dict()["verdict"], 90))
print("passed:", reviews.passed)

# %% [markdown]
"""
In a terminal, `--require-at-least accuracy_low=0.8` makes the command fail when a column falls short, so an automatic test can
stop a worse model from being released.
Lesson 13 looks into why these rows can't tell the two prompts apart.

*Data: abalone by Nash, Sellers, Talbot, Cawthorn and Ford (1994), CC BY 4.0. Sentences and their labels by Pang and Lee (2005), CC BY 4.0. The predictions are model-labelled, by Google's Flan-T5 Small.*
"""

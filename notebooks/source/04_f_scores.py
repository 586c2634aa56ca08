# %% [markdown]
"""
# 04 · F-scores

One model has better precision, and another has better recall. **Which is the better model?** A person
can weigh two numbers, but a leaderboard or an automatic search needs just one. In this lesson we build
the usual one, F1, and see what it leaves out.

*The core takes about 45 minutes, and the optional sections at the end about 10 more. It builds on lesson [03](03_confusion_matrix.ipynb).*

*Opened this notebook on its own, as on Colab? First run `%pip install PATH`, where PATH is the course's folder or its `.whl` file.*
"""

# %%
import numpy as np
import pandas as pd

from lessonlib import Confusion, Sweep, datasets, plots
from lessonlib.exercises import lesson04

lesson04.prediction()

# %% [markdown]
"""
## Either rate alone is easy to make high

Our data is some 5,000 Portuguese wines, each with a chemical analysis and a grade from tasters. We
look for the good ones, graded 7 or more.
"""

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

wines = datasets.wine_quality().drop_duplicates()  # or a copy could be trained and tested on
chemistry = wines.drop(columns=["colour", "quality"])
X_train, X_test, grade_train, grade_test = train_test_split(
    chemistry, wines.quality, stratify=wines.quality, random_state=0
)
model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X_train, grade_train >= 7)

# %% [markdown]
"""
A `Sweep` holds the four counts at every threshold, so we can plot both rates against the threshold.
"""

# %% alt="As the threshold rises, recall falls from 1 to 0, while precision climbs unevenly from 0.19 to 1. They cross near a threshold of 0.35."
sweep = Sweep.from_scores(grade_test >= 7, model.predict_proba(X_test)[:, 1])
_ = plots.threshold_curves(sweep).set(title="Raising the threshold trades recall for precision")
print(f"{np.mean(grade_test >= 7):.0%} of the test wines are good")

# %% [markdown]
r"""
Look at the two ends. On the left we flag every wine. Recall is perfect, and precision is just the
share of good wines, which is called the **prevalence**. On the right we flag only the few wines with the highest scores.
Precision tends to be high there, though it changes a lot when there are so few flags, and recall is nearly 0.

Both ends are useless. So a fair summary must be low whenever *either* rate is low.

## An average that the weaker number decides

The plain average doesn't do that: a recall of 1 earns at least a half, whatever the precision. F1 uses the **harmonic mean**
instead. Take the reciprocals of precision $P$ and recall $R$, which are $1/P$ and $1/R$.
Average them, and then take the reciprocal of that average:

$$F_1 = \frac{1}{\frac{1}{2}\left(\frac{1}{P} + \frac{1}{R}\right)} = \frac{2PR}{P + R}$$

A tiny rate has a huge reciprocal. A precision of 0.01 becomes 100, while a recall of 1 stays 1. So the smaller rate decides the result. Compare the two means on three models.
"""

# %%
rates = pd.DataFrame({"P": [0.6, 0.9, 0.01], "R": [0.6, 0.3, 1.0]})
rates["plain average"] = (rates.P + rates.R) / 2
rates["F1"] = 2 * rates.P * rates.R / (rates.P + rates.R)
rates.round(3)

# %% [markdown]
r"""
When the rates are equal, the means agree. As they move apart, F1 stays close to the lower one. The
last row is from your opening guess, the model that flags everything when one case in a hundred is
positive. Its F1 is as low as it should be.

Put the definitions of $P$ and $R$ into the formula, and it simplifies to one in the counts. Lesson 03's ten emails had TP 4, FP 1 and FN 2:

$$F_1 = \frac{2\,TP}{2\,TP + FN + FP} = \frac{8}{8 + 2 + 1} = 0.727$$
"""

# %%
from sklearn.metrics import f1_score

is_spam, score = datasets.ten_cases()
emails = Confusion.from_predictions(is_spam, score >= 0.5)

print(f"lessonlib {emails.f1:.3f}, scikit-learn {f1_score(is_spam, score >= 0.5):.3f}")

# %% [markdown]
r"""
## When one mistake is worse

F1 treats precision and recall alike. To favour one of them, **F-beta** gives FN $\beta^2$ times the weight of FP:

$$F_\beta = \frac{(1 + \beta^2)\,TP}{(1 + \beta^2)\,TP + \beta^2\,FN + FP} = \frac{(1 + \beta^2)\,PR}{\beta^2 P + R}$$

So F2 favours recall, and F0.5 favours precision. In scikit-learn, write `fbeta_score(y_true, y_pred, beta=2)`.

## Explore

Here are the wines again.

1. With beta at 1, find the threshold with the best F1. Is it 0.5?
2. Set beta to 4, and then to 0.25. Which way does the peak move each time, and why?
3. Flag every wine. That F1 is the baseline for this data. How far above it was your best?
"""

# %%
from lessonlib.widgets import ThresholdExplorer

explorer = ThresholdExplorer(sweep, panels=["rates"], rates=["recall", "precision"], beta=1)
explorer

# %% [markdown]
"""
<details><summary>Answers</summary>

1. No. It is 0.57 at a threshold of about 0.21, against 0.40 at 0.5.
2. Beta 4 favours recall, so the peak moves down to about 0.08. Beta 0.25 favours precision, so it moves up to about 0.6.
3. The baseline is 0.32, which is 0.25 below the best.

</details>

## A tempting mistake: "F1 sums up the whole matrix"

Look at the formula again. TN isn't in it. And if we call the real emails positive instead, the same
filter with the same decisions gets another score.
"""

# %%
print(f"as it is:               F1 {emails.f1:.3f}")
print(f"with a million more TN: F1 {Confusion(tp=4, fp=1, fn=2, tn=1_000_003).f1:.3f}")
print(f"classes swapped:        F1 {emails.swapped().f1:.3f}")

# %% [markdown]
"""
Ignoring TN is just right for a search engine, which
deserves no credit for the billions of pages that it didn't show you. It goes wrong when the positives
are common, or when both classes matter.

Two other measures use all four counts, and don't care which class you call positive. **Balanced accuracy**
is the mean of recall and specificity, so guessing gets 0.5. The **Matthews correlation coefficient**
(MCC) is the ordinary [correlation](primer.ipynb) between the true and the predicted labels. It is 1 for a perfect
model, 0 for guessing and −1 for one that is always wrong.

Here is an example from Chicco and Jurman (2020). Of 100 patients 91 are ill, and the model calls all
but one of the 100 ill.
"""

# %%
careless = Confusion(tp=90, fn=1, fp=9, tn=0)
print(f"F1 {careless.f1:.2f}")
print(f"balanced accuracy {careless.balanced_accuracy:.2f}")
print(f"MCC {careless.mcc:.2f}")

# %% [markdown]
"""
It doesn't recognise a single healthy person. Its F1 is very high all the same. Balanced accuracy and the MCC show that it is no better
than guessing.

## Averaging over several classes

Now sort the wines into three classes: poor (4 or less), ordinary (5 or 6) and good. Each class takes a turn as the positive one,
against the rest, and so gets its own F1.
"""

# %%
from lessonlib import MulticlassConfusion

names = ["poor", "ordinary", "good"]
class_train = pd.cut(grade_train, [0, 4, 6, 10], labels=names)
class_test = pd.cut(grade_test, [0, 4, 6, 10], labels=names)
three_way = make_pipeline(StandardScaler(), LogisticRegression()).fit(X_train, class_train)
predicted = three_way.predict(X_test)

grades = MulticlassConfusion.from_predictions(class_test, predicted, labels=names)
grades.table().round(2)

# %% [markdown]
"""
The model does well on the ordinary wines, which are most of them, and hardly ever finds a poor one.
There are three ways to combine that column of F1 scores into one number.

- **Macro**: their plain mean. Each *class* has one vote.
- **Weighted**: their mean, weighted by the size of each class.
- **Micro**: add up the TP, FP and FN of all the classes first, and work out one F1 from the totals.
  Each *wine* has one vote.
"""

# %%
for how in ["macro", "weighted", "micro"]:
    print(f"{how:>8} F1: {f1_score(class_test, predicted, average=how):.3f}")

# %% [markdown]
"""
For this one model, the "F1" can be anything from under 0.5 to nearly 0.8. Always say which you mean. Of the three,
only macro drops far when a small class is missed.

Macro F1 is the mean of the F1 scores, and not the F1 of the mean precision and recall. With one label for each case, micro F1 is just the accuracy.

## Exercises

*Back after a break? Click the exercise that you had reached, and choose **Run → Run All Above Selected Cell**.*

**1. By hand.** A model has precision 0.9 and recall 0.3. Find its F1 and its F2. Before you calculate:
which of the two will be lower?
"""

# %%
answer = {"f1": ..., "f2": ...}
lesson04.by_hand.check(answer)

# %% [markdown]
"""
**2. In scikit-learn.** Both arrays hold the words `"poor"`, `"ordinary"` and `"good"`. Using `sklearn.metrics`, return the F1 in which each class has one
vote, and then the F2 for finding the poor wines.
"""


# %%
def two_f_scores(y_true, y_pred):
    return ..., ...


lesson04.two_f_scores.check(two_f_scores)

# %% [markdown]
"""
**3. Macro F1.** `matrix` is a square NumPy array of counts, with the actual classes as rows and the
predicted ones as columns. A class's TP is its diagonal cell. The rest of its row is FN, and the rest of its column is FP. Every class has at least one actual case.
"""


# %%
def macro_f1(matrix):
    return ...


lesson04.macro_f1.check(macro_f1)

# %% [markdown]
"""
**4. Two buyers.** Stronger wines tend to get better grades, so here is a simple rule: call a wine
good if its `alcohol` is at least 10, 11 or 12. A *scout* hates to miss a good wine. A *shop* hates to
recommend one that isn't. Judge one by F2 and the other by F0.5, on all of `wines`. Which cut should
each use?
"""

# %%
answer = {"scout": ..., "shop": ...}
lesson04.two_buyers.check(answer)

# %% [markdown]
"""
## Check your understanding
"""

# %%
lesson04.quiz()

# %% [markdown]
"""
## What to take away

- F1 is high only when precision and recall both are. Beta makes it favour one of them.
- F1 ignores TN, and depends on which class is positive. MCC and balanced accuracy do neither.
- Macro gives each class a vote, and micro each case. Say which you used.

Each of these measures judges a model at one threshold. A good model with a bad threshold looks bad.
Can we judge the scores themselves?

**Next:** [05 · Building the ROC curve](05_roc_construction.ipynb) · [Glossary](glossary.ipynb)

**Further reading**

- Chicco, Tötsch and Jurman (2021) [argue for the MCC](https://biodatamining.biomedcentral.com/articles/10.1186/s13040-021-00244-z), and name the cases in which another measure is better.
- Rainio, Teuho and Klén (2024) [introduce the usual measures](https://pmc.ncbi.nlm.nih.gov/articles/PMC10937649) for two classes, many classes and many labels.
"""

# %% [markdown]
"""
## Optional: what F-beta favours

In F1's formula, FN and FP enter the denominator alike, which is often put as "F1 treats the two mistakes the same".
That is not quite true. One more false alarm takes our emails from 8/11 to 8/12, or 0.67. But one more miss also
takes away a hit, and gives 6/10. What F1 treats alike is precision and recall.

To see how beta changes the score, we join up the pairs of rates that earn the same
score, like contours on a map.
"""

# %% panels=3 alt="Lines of equal F over recall and precision. They lie flatter for F0.5, which favours precision, and steeper for F2, which favours recall. The same ten emails get 0.77, 0.73 and 0.69."
for ax, beta in zip(plots.side_by_side(3), [0.5, 1, 2]):
    plots.equal_f_lines(beta, ax=ax)
    ax.plot(emails.recall, emails.precision, "D", color="seagreen")
    ax.set(title=f"F{beta}: the ten emails get {emails.fbeta(beta):.2f}")

# %% [markdown]
"""
For F1, the lines bend round the corner: once one rate is poor, improving the other hardly
helps. For F2 they stand nearly upright, unless precision is very poor,
so you cross them by moving right, towards more recall. For
F0.5 they lie flatter, and you cross them by moving up. The green diamond is the spam filter, whose
precision is higher than its recall, so its F0.5 is the highest of its three scores.
"""

# %% [markdown]
"""
## Optional: more on averages, and several labels for one case

Micro F1 equals accuracy, as it must when each case has one label and every class is counted.
Each wrong answer is one FN for the true class and
one FP for the predicted class, so in the totals precision and recall are both just the share of right
answers.

Some papers say "macro F1" for the F1 of macro precision and macro recall. That is another number.
"""

# %%
P, R = grades.average("precision", "macro"), grades.average("recall", "macro")
print(f"mean of the F1 scores: {grades.average('f1', 'macro'):.3f}")
print(f"F1 of the mean rates:  {2 * P * R / (P + R):.3f}")

# %% [markdown]
"""
In a **multilabel** task a case can have several labels at once, as a photograph can show both a dog and a beach. Treat each label as a two-class task, with its own
threshold and its own four counts, and average them in the same three ways. scikit-learn's `f1_score` takes a table of 0s and 1s, with a column for each label.
There, micro F1 is no longer the accuracy, and `accuracy_score` counts a case as right only if all of its labels are.
"""

# %% [markdown]
r"""
## Optional: the formula for the MCC

Multiplied out, the correlation between the true and the predicted labels is

$$\text{MCC} = \frac{TP \cdot TN - FP \cdot FN}{\sqrt{(TP + FP)(TP + FN)(TN + FP)(TN + FN)}}$$

Another measure that uses all four counts, Cohen's **kappa**, rescales accuracy so that 1 is perfect, and 0 is what the same
predictions would get if they were shuffled. Lesson 13 uses it.
"""

# %% [markdown]
"""
## Optional: the metric picks the model

A metric doesn't only describe a model. It picks one. A **grid search** tries several values of a hyperparameter, and
keeps whichever scores best on parts of the training set that it holds out in turn as validation sets
(**cross-validation**).

Back to finding good wines. The hyperparameter that we will tune is `class_weight`: how many times a good wine
counts in the training loss. We run the same search three times, changing only the metric.
"""

# %%
from sklearn.model_selection import GridSearchCV

weights = [{True: k, False: 1} for k in (0.5, 1, 2, 3, 5, 10, 30)]
picks = {}
for metric in ["recall", "precision", "f1"]:
    search = GridSearchCV(model, {"logisticregression__class_weight": weights}, scoring=metric)
    winner = search.fit(X_train, grade_train >= 7).best_estimator_
    c = Confusion.from_predictions(grade_test >= 7, winner.predict(X_test))
    picks[f"tuned for {metric}"] = [winner[-1].class_weight[True], c.recall, c.precision, c.f1]

pd.DataFrame(picks, index=["weight picked", "recall", "precision", "F1"]).T.round(2)

# %% [markdown]
"""
Asked for recall, the search picks the value at one end of the grid, and flags a great many wines. Asked for
precision, it picks the other end, and misses most of the good ones. Each did exactly as it was told.
On these wines F1 is low at both ends, so only that search picks a value in between.

So is it ever right to tune for recall? Yes, when something else limits the false alarms: "the best
recall with a precision of at least 0.5", or "with at most 100 flags". Lesson 07 does that. On its own,
recall is highest when we flag everything.

*Data: wines by Cortez, Cerdeira, Almeida, Matos and Reis (2009), from the UCI Machine Learning
Repository, CC BY 4.0. The groupings of the grades are ours.*
"""

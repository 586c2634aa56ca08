# %% [markdown]
"""
# 03 · The confusion matrix

A smoke alarm can fail in two ways. It can go off when you make toast, or it can stay quiet in a fire.
Nobody would add those up into one number of mistakes, but that is what accuracy does.

**What kinds of mistake does a classifier make?** In this lesson we count them apart. The result is a
table of four numbers, from which nearly every measure in this course is built.

*The core takes about 50 minutes, and the optional sections at the end about 15 more. It needs no earlier lesson.*

*Opened this notebook on its own, as on Colab? First run `%pip install PATH`, where PATH is the course's folder or its `.whl` file.*
"""

# %%
import numpy as np

from lessonlib import datasets, plots
from lessonlib.exercises import lesson03

lesson03.prediction()

# %% [markdown]
"""
## A model that loses to doing nothing

Will this flight be cancelled? We have every flight that was due to leave LaGuardia, an airport in New York, in 2013. Here are three of them.
"""

# %%
flights = datasets.flights()
print(f"{flights.cancelled.sum():,} of {len(flights):,} flights were cancelled")
flights.iloc[[0, 9_957, 60_000]].set_index("date").T

# %% [markdown]
"""
Each flight has its hour, its day of the week, its airline (`carrier`), its distance, and the weather that was observed in that hour. We know that weather only when the hour comes. So imagine that we decide at the gate, shortly before the flight is due to leave.

We fit a model to January to June, and test it on July to December. The model is **gradient boosting**, which adds up many small decision trees. You don't need to know how it works in order to judge it.
"""

# %%
from sklearn.ensemble import HistGradientBoostingClassifier

train, test = flights[flights.date < "2013-07-01"], flights[flights.date >= "2013-07-01"]
features = flights.loc[:, "hour":"visibility"].columns
model = HistGradientBoostingClassifier(random_state=0).fit(train[features], train.cancelled)

# %% [markdown]
"""
Its **accuracy** is the share of cases that it gets right. We compare that with a **baseline**: a "model" that ignores the features and always names the
more common class.
"""

# %%
from sklearn.dummy import DummyClassifier

baseline = DummyClassifier(strategy="most_frequent").fit(train[features], train.cancelled)
print(f"{test.cancelled.sum():,} of the {len(test):,} test flights were cancelled")
for name, candidate in [("our model", model), ("never cancelled", baseline)]:
    print(f"{name}: accuracy {candidate.score(test[features], test.cancelled):.3f}")

# %% [markdown]
"""
An accuracy of nearly 97% sounded good, but doing nothing is more accurate. When one class is
rare, a high accuracy may tell you only that the class is rare. We will come back to these flights with better tools.

## Four things can happen

First choose which class to call **positive**. It is the one that you are trying to find: the disease,
the fraud, the cancelled flight. What each case really is, its true label, is also called the **ground truth**.

Here are ten emails, with spam as the positive class. A filter has given each a score, and it **flags**
those whose score is at least the **threshold**, 0.5.
"""

# %% alt="Ten emails along a line of scores, cut at 0.5. Of six positives, four are flagged and two missed. Of four negatives, one is flagged."
from lessonlib import Sweep

is_spam, score = datasets.ten_cases()
sweep = Sweep.from_scores(is_spam, score)  # the cases, ready to be cut at any threshold
_ = plots.score_distribution(sweep, threshold=0.5)

# %% [markdown]
"""
The upper row is the 6 spam emails, and the lower row the 4 real ones. The line flags 5 emails and
leaves 5 alone. Two rows and two sides make four groups. Count each in the picture, then find it in
this table, the **confusion matrix**. (It puts the flagged side first.)

| | Flagged | Not flagged | Total |
|:--|:--|:--|:--|
| **Actually positive** | **TP = 4** true positives, or *hits* | **FN = 2** false negatives, or *misses* | 6 |
| **Actually negative** | **FP = 1** false positive, or *false alarm* | **TN = 3** true negatives, or *correct rejections* | 4 |
| Total | 5 | 5 | 10 |

Each name has two words. The second word, *positive* or *negative*, is what the model said. The first word, *true* or *false*, says whether the model was right. So a false negative is a case that the model called negative, and the model was wrong. That case is really a positive.

In NumPy, each count is the number of cases for which two things are both true.
"""

# %%
positive, flagged = is_spam == 1, score >= 0.5

tp = np.sum(positive & flagged)
fn = np.sum(positive & ~flagged)
fp = np.sum(~positive & flagged)
tn = np.sum(~positive & ~flagged)
print(f"TP {tp}, FN {fn}, FP {fp}, TN {tn}")

# %% [markdown]
r"""
## Out of what?

Accuracy is out of all the cases. Most other rates are one cell divided by its row or by its column,
and each has several names. When you meet one, ask: *out of what?*

**Along a row**, we start from the truth, and ask what the model did.

*Of the spam, how much was caught?* This is **recall**, also called sensitivity or the true positive
rate.

$$\text{recall} = \frac{TP}{TP + FN} = \frac{4}{6}$$

*Of the real emails, how many were left alone?* This is **specificity**, or the true negative rate.
The rest were flagged, and their share is the **false positive rate** (FPR).

$$\text{specificity} = \frac{TN}{FP + TN} = \frac{3}{4}$$

$$\text{FPR} = \frac{FP}{FP + TN} = \frac{1}{4}$$

**Down a column**, we start from what the model said, and ask whether to believe it.

*Of the flagged emails, how many are spam?* This is **precision**, also called the positive predictive
value. The same question about the emails left alone gives the **negative predictive value** (NPV).

$$\text{precision} = \frac{TP}{TP + FP} = \frac{4}{5}$$

$$\text{NPV} = \frac{TN}{TN + FN} = \frac{3}{5}$$

`lessonlib` keeps the four counts in a `Confusion`, which has every rate as an attribute.
"""

# %%
from lessonlib import Confusion

counts = Confusion.from_predictions(is_spam, flagged)
counts

# %% [markdown]
"""
scikit-learn has functions for recall and precision. The true labels always come first. With labels in words, name the positive one, as in
`pos_label="spam"`. Specificity is the recall of the other class.
"""

# %%
from sklearn.metrics import confusion_matrix, precision_score, recall_score

print(f"recall {recall_score(is_spam, flagged):.3f}")
print(f"precision {precision_score(is_spam, flagged):.3f}")
print(f"specificity {recall_score(is_spam, flagged, pos_label=0):.3f}")
print(confusion_matrix(is_spam, flagged))

# %% [markdown]
"""
Our 4 hits are now at the bottom right. scikit-learn sorts the labels, so class 0 comes first and the
top left is TN. Its rows are the truth, and its columns the predictions. Other tools differ, so check the order before you read a matrix by position.

## Recall or precision?

It depends on which mistake hurts more.

- Favour **recall** when a *miss* is costly. A cancer screening should pass on everyone who might be
  ill, since a second test can clear the false alarms.
- Favour **precision** when a *false alarm* is costly. A filter that hides a job offer has done more
  harm than one that lets an advertisement through.

One filter can favour either of them, because you choose its threshold. Try it:

1. Find the highest threshold with a recall of 1. What does it cost in precision?
2. Drag slowly to the left. Recall never falls. Does precision ever *rise*?
3. Drag all the way to the right, so that nothing is flagged. What happens to precision?
"""

# %%
from lessonlib.widgets import ThresholdExplorer

explorer = ThresholdExplorer(sweep, panels=[])
explorer

# %% [markdown]
"""
<details><summary>Answers</summary>

1. It is 0.25, where precision is 0.75.
2. Yes, when the newly flagged email is spam and there is already a false alarm, as at 0.55.
3. It is 0/0: not high or low, but **undefined**. scikit-learn reports 0 with a warning, unless you pass `zero_division=np.nan`.

</details>

## A tempting mistake: "the model finds nothing, so it knows nothing"

Now we can see what the flight model's accuracy was hiding. `predict` flags a flight when the model gives it a probability of more than 0.5.
"""

# %%
Confusion.from_predictions(test.cancelled, model.predict(test[features]))

# %% [markdown]
"""
It finds only 83 of the 1,473 cancellations. They are so rare that the model is hardly ever 50% sure of one.
But an airline doesn't need to be 50% sure. It might prepare for a cancellation whenever the chance is one in twenty.

`predict_proba` gives the probabilities, with a column for each class in sorted order. We can apply our own threshold to them.
"""

# %%
p = model.predict_proba(test[features])[:, 1]
Confusion.from_predictions(test.cancelled, p >= 0.05)

# %% [markdown]
"""
By preparing for about one flight in seven, the airline is ready for more than half of the cancellations. That is a useful tool, although
its accuracy has *fallen* to 86%.

## Exercises

*Back after a break? Click the exercise that you had reached, and choose **Run → Run All Above Selected Cell**.*

**1. By hand.** A camera inspects 200 machine parts, of which 40 are cracked. It flags 50 parts, and 30
of those are cracked. Find its recall, precision and false positive rate. Fractions such as `1 / 3`
are fine.
"""

# %%
answer = {"recall": ..., "precision": ..., "fpr": ...}
lesson03.by_hand.check(answer)

# %% [markdown]
"""
**2. Count.** `y_true` is an array of 0s and 1s, and `y_score` an array of scores. Return TP, FP, FN
and TN at the given threshold, in that order. Try it without looking back.
"""


# %%
def four_counts(y_true, y_score, threshold):
    return ...


lesson03.four_counts.check(four_counts)

# %% [markdown]
"""
**3. In scikit-learn.** Both arrays hold the words `"fraud"` and `"ok"`, and fraud is the positive class. Using `sklearn.metrics`, return the recall,
the precision and the specificity.
"""


# %%
def three_rates(y_true, y_pred):
    return ..., ..., ...


lesson03.three_rates.check(three_rates)

# %% [markdown]
"""
**4. Choose a rule.** An abalone is a sea snail, whose age is shown by the rings in its shell. A biologist wants the old ones, which have 20 rings or more. She would like a rule with no model in it: flag a snail if its
`shell_weight` is at least some cut. She needs at least half of the old snails, with as few false
alarms as possible. Choose 0.3, 0.4 or 0.6 on `X_train` and `old_train`. What precision should you
tell her to expect, judging by snails that played no part in the choice?
"""

# %%
from sklearn.model_selection import train_test_split

snails = datasets.abalone()
X, old = snails.loc[:, "length":"shell_weight"], snails.rings >= 20
X_train, X_test, old_train, old_test = train_test_split(
    X, old, test_size=0.5, stratify=old, random_state=0
)

# %%
answer = {"cut": ..., "precision": ...}
lesson03.choose_then_report.check(answer)

# %% [markdown]
"""
## Check your understanding
"""

# %%
lesson03.quiz()

# %% [markdown]
"""
## What to take away

- Always compare an accuracy with the accuracy of doing nothing.
- Four counts describe a classifier at one threshold, and its rates are ratios of them.
- Recall is out of the positives, FPR out of the negatives, and precision out of the flagged.
- 0/0 is undefined. It isn't 0, and it isn't 1.

We now have two numbers, and raising one of them tends to lower the other. To compare models we would like just one.

**Next:** [04 · F-scores](04_f_scores.ipynb) · [Glossary](glossary.ipynb)

**Further reading**

- Google's Machine Learning Crash Course explains [true and false positives and negatives](https://developers.google.com/machine-learning/crash-course/classification/true-false-positive-negative) with a story.
- The scikit-learn MOOC [judges a classifier](https://inria.github.io/scikit-learn-mooc/python_scripts/metrics_classification.html) that predicts who will give blood.
"""

# %% [markdown]
"""
## Optional: every threshold for the snails

We fit a logistic regression to the snails of exercise 4. Its probabilities are crowded near zero, so as the score we use
their [log-odds](primer.ipynb), $z$. That puts the snails in the same order: a
probability of 0.5 is $z = 0$, and 0.02 is about $z = -3.9$.

With this many cases, the explorer draws a histogram for each class. Each has its own height, so that you can see its shape. Tick *Same scale for both classes* to see how few the old snails are.

Can you find a threshold at which recall and precision are both above 0.5? And does any threshold
beat the accuracy of flagging nothing?
"""

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

snail_model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X_train, old_train)
snail_sweep = Sweep.from_scores(old_test, snail_model.decision_function(X_test))
snail_explorer = ThresholdExplorer(snail_sweep, threshold=-3.9, panels=[])
snail_explorer

# %% [markdown]
"""
<details><summary>Answers</summary>

No. While recall is above 0.5, precision never reaches 0.2. And no threshold is more accurate than flagging nothing, which gets 0.985.

</details>

In a notebook, Python can see where you left the line: move it, and run the next cell again. <!-- site: In a notebook, Python can see where you left the line. Here it gives the counts at the line's starting place. -->
"""

# %%
snail_sweep.at(snail_explorer.threshold)


# %% [markdown]
"""
## Optional: read the worst mistakes

The counts say how often a model is wrong, and not why. For that, read the cases that it got most confidently wrong, and look for what they
share. This is called **error analysis**. Here are the five flights with the highest probabilities that were not cancelled.
"""

# %%
false_alarms = test.assign(p=p)[~test.cancelled].nlargest(5, "p")
false_alarms[["date", "hour", "carrier", "temperature", "visibility", "p"]].round({"p": 2})

# %% [markdown]
"""
All five were due to leave on one day, when it was below freezing and the visibility was poor. So these are not five separate mistakes: the model misjudged one day's weather. Lessons 11 and 12 return to this.

In other data, you may find that a measurement is wrong, or that the label is wrong. Each cause has its own remedy. If what you find makes you change the model,
these rows have helped to build it, so report on others.
"""

# %% [markdown]
"""
## Optional: rates that get mixed up

The false positive rate is out of the *actual* negatives, and not the predicted ones. Here it is for the ten emails, beside two rates that it gets mistaken for.
"""

# %%
print(f"wrong, of the actual negatives:    {fp}/{fp + tn}  false positive rate")
print(f"wrong, of the predicted negatives: {fn}/{fn + tn}  false omission rate, 1 − NPV")
print(f"wrong, of the predicted positives: {fp}/{fp + tp}  false discovery rate, 1 − precision")

# %% [markdown]
"""
These are three different numbers, and the second doesn't contain a single false positive.

Statisticians call a false positive a *type I error*, and a false negative a *type II error*. One minus the accuracy is the *error rate*.
"""

# %% [markdown]
"""
## Optional: more than two classes

With three classes the matrix is 3 × 3. Here is lesson 01's model of three species of iris, which sees
only their sepals, tested on half of the flowers.
"""

# %% alt="A confusion matrix of three species. All 25 setosa are right, but 9 versicolor are called virginica, and 6 virginica are called versicolor."
from lessonlib import MulticlassConfusion

flowers = datasets.iris()
train, test = train_test_split(flowers, test_size=0.5, stratify=flowers.species, random_state=0)
sepals = ["sepal_length", "sepal_width"]
predicted = LogisticRegression().fit(train[sepals], train.species).predict(test[sepals])

species = MulticlassConfusion.from_predictions(test.species, predicted)
_ = plots.confusion_matrix(species).set(title="Versicolor and virginica get mixed up")

# %% [markdown]
"""
The right answers lie on the diagonal, and every other cell is one particular mix-up.

To get recall and precision, call one class positive and treat **the rest** as negative. For
versicolor, TP is the middle cell. The rest of its row is FN, the rest of its column is FP, and the
four corners are TN. Work out its recall from the picture, then find it in
`classification_report`, the summary that you will meet most often.
"""

# %%
from sklearn.metrics import classification_report

print(classification_report(test.species, predicted))

# %% [markdown]
"""
Read it line by line. Each of the first three treats one species as positive. Its *precision* is out of
the flowers that were *called* that species, a column of the matrix, and its *recall* is out of those
that *are*, a row. *Support* is that row's total: with 25 flowers, one more mistake moves a recall by
0.04. The *accuracy* line is one number for the whole matrix, though it sits under *f1-score*. That
column and the two averages are the subject of lesson 04.

With two classes you get a line for each. The positive class's line has the usual precision and recall,
and the other line has the NPV and the specificity.

*Data: abalone by Nash, Sellers, Talbot, Cawthorn and Ford (1994), from the UCI Machine Learning
Repository, CC BY 4.0. Irises from Fisher (1936). Flights from nycflights13, by Hadley Wickham, CC0. The emails are made up.*
"""

# %% [markdown]
"""
# 11 · Splits and leaks

**"My model scored 0.96, and then it failed in use."** The arithmetic was right, and the interval was
narrow. What went wrong happened earlier, when the rows were divided into training and test.

Part three is about how the numbers were made. This lesson first takes cross-validation apart, to see what
it can tell us. Then we cheat in five ways, each of them easy to do by accident, and measure what each is worth.

*Opened this notebook on its own, as on Colab? First run `%pip install PATH`, where PATH is the course's folder or zip file.*
"""

# %%
import numpy as np
import pandas as pd

from lessonlib import Sweep, datasets
from lessonlib.exercises import lesson11

lesson11.prediction()

# %% [markdown]
"""
## Cross-validation by hand

Deal the rows into five piles, the **folds**. Hold out one, train on the other four, and score the held-out
rows. Do that five times, and every row has been scored by a model that never saw it. Here are the 1,000 loans
of lesson 07, dealt like cards.
"""

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

loans = datasets.german_credit()
X = pd.get_dummies(loans.drop(columns="risk")).to_numpy(float)
bad = (loans.risk == "bad").to_numpy()
model = make_pipeline(StandardScaler(), LogisticRegression())

# %%
fold, p = np.arange(1000) % 5, np.zeros(1000)
for k in range(5):
    held_out = fold == k
    model.fit(X[~held_out], bad[~held_out])
    p[held_out] = model.predict_proba(X[held_out])[:, 1]
    print(f"fold {k}: AUC {Sweep.from_scores(bad[held_out], p[held_out]).auc:.2f}")

# %% [markdown]
"""
One recipe, five quite different marks. Each rests on only 200 loans, so we report their mean. It describes the
*recipe*, not any one of the five models. The model that you put to use is a sixth, trained on all the rows.

scikit-learn's `cross_val_score` is that loop. `StratifiedKFold` does the dealing, and gives each fold the same
share of positives. Let's shuffle and deal ten times over.
"""

# %%
from sklearn.model_selection import StratifiedKFold, cross_val_score


def shuffled(seed=0):
    return StratifiedKFold(5, shuffle=True, random_state=seed)


def cv_auc(model, X, y, cv):
    return cross_val_score(model, X, y, cv=cv, scoring="roc_auc")


aucs = np.array([cv_auc(model, X, bad, shuffled(seed)) for seed in range(10)])

# %% alt="The AUCs of five folds, for each of ten seeds. Single folds scatter widely, but their means hardly move. The interval for the AUC is much wider than the spread of those means."
import matplotlib.pyplot as plt

from lessonlib import metric_interval

luck = metric_interval(bad, p, "auc")
_, ax = plt.subplots(figsize=(7.5, 3.6), layout="constrained")
ax.axhspan(luck.low, luck.high, color="0.9", label="95% interval, from all 1,000 loans")
ax.plot(np.arange(10).repeat(5), aucs.ravel(), ".", color="grey", label="one fold")
ax.plot(aucs.mean(axis=1), "D", color="black", label="mean of five folds")
ax.set(xlabel="Seed", ylabel="AUC", title="A new seed hardly moves the mean, but new loans would")
ax.figure.legend(loc="outside lower center", ncols=3)
print(f"means from {aucs.mean(axis=1).min():.2f} to {aucs.mean(axis=1).max():.2f}; interval {luck}")

# %% [markdown]
"""
Neither spread is the doubt that we care about. The grey dots scatter widely, because a fold is small. The black means
barely move, because **every seed reuses the same 1,000 loans**. Had the bank given us another thousand, the mean could
have moved much further. The band, lesson 09's interval on all the out-of-fold scores, is a better guide to that.

## A tempting mistake: a t-test over repeated folds

We have 50 marks for this model. Why not get 50 for a rival, and test the difference? A paired **t-test** asks whether
the mean of some differences is too far from 0 to be luck, and it takes each difference as fresh evidence.

Let's try it where we know the truth. Two simulated features are exactly equally good. Each of two models uses one of them,
and cuts it half way between the two classes' means. A fair test should claim a winner in about 5% of studies.
"""

# %%
from sklearn.model_selection import RepeatedKFold


def two_equal_models(seed):
    """For each of 50 folds, whether each model is right about each held-out case."""
    y = np.arange(200) % 2 == 1
    x = np.random.default_rng(seed).normal(size=(200, 2)) + y[:, None]
    right = []
    for train, test in RepeatedKFold(n_splits=5, n_repeats=10, random_state=seed).split(x):
        cut = (x[train][y[train]].mean(axis=0) + x[train][~y[train]].mean(axis=0)) / 2
        right.append((x[test] >= cut) == y[test, None])
    return np.array(right, float)  # 50 folds × 40 cases × 2 models


# %%
from scipy.stats import ttest_rel

winners = []
for seed in range(300):
    right = two_equal_models(seed)
    one_round = right[:5]  # in five folds, each case is tested once
    tables = right.mean(axis=1), one_round.mean(axis=1), one_round.reshape(200, 2)
    winners.append([ttest_rel(marks[:, 0], marks[:, 1]).pvalue < 0.05 for marks in tables])
for name, share in zip(["50 folds", "5 folds", "200 cases"], np.mean(winners, axis=0)):
    print(f"testing over {name}: a false winner in {share:.0%} of studies")

# %% [markdown]
"""
The test over 50 folds finds a winner about half the time, where there is none. In any one sample of 200, one feature is a little
lucky. Reshuffling finds that same luck ten times, and the test takes it for ten confirmations. The other two tests count each
case once, and come close to their promise.

So use one round, and take its out-of-fold scores to `compare_scores`. Even that is a rough test. The five models
share most of their training rows, and it leaves out the luck of those rows, which matters most for a flexible model on few rows.

## Two results that look like bugs

**The pooled AUC isn't the mean of the folds' AUCs.** Pooling ranks one fold's scores against another's, though they come from
different models. Usually that hardly matters. But take a "model" that gives everyone the share of positives in its training
rows, and hold out one row at a time from 3 positives and 7 negatives. A held-out positive scores 2/9, and a held-out negative
scores 3/9. Every negative beats every positive!
"""

# %%
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import LeaveOneOut, cross_val_predict

y = np.array([1] * 3 + [0] * 7)
shares = cross_val_predict(DummyClassifier(), X[:10], y, cv=LeaveOneOut(), method="predict_proba")
print("the dummy's scores:", shares[:, 1].round(2), "AUC", Sweep.from_scores(y, shares[:, 1]).auc)
each = [Sweep.from_scores(bad[fold == k], p[fold == k]).auc for k in range(5)]
print(f"the loans: pooled {luck.estimate:.3f}, mean of folds {np.mean(each):.3f}")

# %% [markdown]
"""
The dummy knows nothing, and deserves 0.5, not 0. With large, stratified folds and a steady model, as for the loans, the two ways agree
closely. If they disagree, the folds' scores are probably on different scales, and the mean is the safer figure.

**The test score is above the training score.** A simple model hardly overfits, so whichever part of the data happens to be easier scores higher.
"""

# %%
from sklearn.model_selection import StratifiedShuffleSplit, cross_validate

splits = StratifiedShuffleSplit(100, test_size=0.2, random_state=0)
few = loans[["duration_months", "amount", "age"]].to_numpy()
marks = cross_validate(model, few, bad, cv=splits, scoring="roc_auc", return_train_score=True)
print(f"test beats training in {(marks['test_score'] > marks['train_score']).sum()} of 100 splits")

# %% [markdown]
"""
So once is no cause for alarm. If it happens on every split, look for a difference in how the two parts are treated.

## Five leaks

A **leak** is anything that helps the model in the test, and won't be there in use. An interval is blind to it: that allows
for the luck of the sample, and assumes that the test was fair.

### 1. Choosing features before the split

This is the opening question: 100 patients, and 5,000 columns of pure noise. We keep the 20 columns that go best with the
label, and then cross-validate by the book. One such study is at the mercy of luck, so we average ten.
"""

# %%
from sklearn.feature_selection import SelectKBest

ill, leaky, honest = np.arange(100) % 2, [], []
for noise in np.random.default_rng(0).normal(size=(10, 100, 5000)):
    chosen = SelectKBest(k=20).fit_transform(noise, ill)  # looks at every label
    leaky.append(cv_auc(LogisticRegression(), chosen, ill, shuffled()))
    inside = make_pipeline(SelectKBest(k=20), LogisticRegression())
    honest.append(cv_auc(inside, noise, ill, shuffled()))
print(f"chosen first: AUC {np.mean(leaky):.2f}; chosen inside each fold: {np.mean(honest):.2f}")

# %% [markdown]
"""
Among 5,000 columns, some match the labels by chance. We picked those with the test rows' labels in plain view, so of course
they match there too. The honest figure is close to a coin's.

The repair is the `Pipeline`, which `make_pipeline` builds. Cross-validation refits *all* of its steps in each fold, on
the training rows alone. **Whatever learns from the data belongs inside**, above all if it looks at the labels.

### 2. Copies on both sides

To balance the classes, people often **oversample**: they repeat the rows of the rare class. Let's put each bad loan in three
times, first before the split, and then only in the training part of each fold. (`cv` can be a list of pairs: the training rows and the test rows of each fold.)
"""

# %%
from sklearn.ensemble import RandomForestClassifier


def oversampled(rows):
    return rows.repeat(np.where(bad[rows], 3, 1))


forest = RandomForestClassifier(30, random_state=0)
rows = oversampled(np.arange(1000))
leaky = cv_auc(forest, X[rows], bad[rows], shuffled())
honest = cv_auc(forest, X, bad, [(oversampled(a), b) for a, b in shuffled().split(X, bad)])
print(f"copied first: AUC {leaky.mean():.2f}; copied after the split: {honest.mean():.2f}")

# %% [markdown]
"""
When a loan is in the file three times, its test copy usually has a twin in the training rows, and a forest is very good at
remembering. Methods that blend rows into new ones, such as SMOTE, leak in the same way.

Some files come with their copies already in. That is why we have been dropping the repeated rows of the wine data. Here a
forest looks for the excellent wines, graded 8 or more. `GroupKFold` keeps rows of the same *group*, here the copies of one wine, in the same fold.
"""

# %%
from sklearn.model_selection import GroupKFold

wines = datasets.wine_quality()
chemistry, excellent = wines.loc[:, "fixed_acidity":"alcohol"], wines.quality >= 8
wine = wines.groupby(list(chemistry.columns)).ngroup()
together = list(GroupKFold(5, shuffle=True, random_state=0).split(chemistry, groups=wine))
for name, cv in [("split at random", shuffled()), ("copies together", together)]:
    ap = cross_val_score(forest, chemistry, excellent, cv=cv, scoring="average_precision")
    print(f"{name}: AP {ap.mean():.2f}, where guessing gets {excellent.mean():.2f}")

# %% [markdown]
"""
Most of that score was memory.

### 3. The same person on both sides

Rows needn't be copies to be alike. In these recordings, 15 people each give six rows for each of 11 vowels. No two rows are the
same. The task is to name the vowel from ten measurements of the sound, so guessing gets 1 in 11.
"""

# %%
from sklearn.neighbors import KNeighborsClassifier

vowels = datasets.vowels()
sound, neighbours = vowels.loc[:, "f0":"f9"], KNeighborsClassifier(3)
leaky = cross_val_score(neighbours, sound, vowels.vowel, cv=shuffled())
honest = cross_val_score(neighbours, sound, vowels.vowel, cv=GroupKFold(15), groups=vowels.speaker)
print(f"rows at random: accuracy {leaky.mean():.2f}; each speaker held out: {honest.mean():.2f}")

# %% [markdown]
"""
There is the model that scored 0.96 and failed in use. It was tested on voices that it knew, and would be sold to strangers.
**Split by whatever will be new when the model is used**: the speaker, the patient, the hospital, the customer.

### 4. The future in the training set

What will *always* be new is the date. These two years of payments are simulated. Large payments are riskier, and each month the
thieves move on to one of ten shops. `TimeSeriesSplit` takes rows in date order, and always tests on those that come after the training rows.
"""

# %%
rng = np.random.default_rng(0)
month, shop, size = np.arange(24).repeat(200), rng.integers(10, size=4800), rng.normal(size=4800)
under_attack = shop == rng.integers(10, size=24)[month]
fraud = size + 5 * under_attack + rng.logistic(size=4800) > 3.5
payments = np.column_stack([month, shop, size])

# %%
from sklearn.model_selection import TimeSeriesSplit

leaky = cv_auc(forest, payments, fraud, shuffled())
honest = cv_auc(forest, payments, fraud, TimeSeriesSplit(5, test_size=400))
print(f"shuffled: AUC {leaky.mean():.2f}; always forwards in time: {honest.mean():.2f}")
simple = cv_auc(LogisticRegression(), size[:, None], fraud, TimeSeriesSplit(5, test_size=400))
print(f"the payment's size alone, forwards in time: {simple.mean():.2f}")

# %% [markdown]
"""
Shuffled, the model learns from the rest of March which shop is under attack in March. In use, nobody will tell it about next month.
It keeps suspecting last month's shop, and does worse than a model that knows only the size. So a leak can make you choose the wrong model, too.

The future can also hide in a column. "Account closed" predicts fraud beautifully, because accounts are closed *after* a fraud.
No split can repair that. Ask of each feature: would I have known this, at the moment of predicting?

### 5. The best of 200

The last leak runs through you. We fit 200 models to 500 loans, each with 20 columns picked at random. We choose the best on 100
validation loans, and then test it on the 400 that are left. To even out the luck, we divide those 500 in 20 ways.
"""

# %%
rng, scores = np.random.default_rng(0), []
for _ in range(200):
    some = X[:, rng.choice(X.shape[1], 20, replace=False)]
    scores.append(model.fit(some[:500], bad[:500]).decision_function(some))


def auc_on(rows, score):
    return Sweep.from_scores(bad[rows], score[rows]).auc


# %%
results = []
for _ in range(20):
    validation, test = np.split(500 + rng.permutation(500), [100])
    winner = max(scores, key=lambda score: auc_on(validation, score))
    results.append([auc_on(validation, winner), auc_on(test, winner)])
print("the winner's AUC: {:.2f} where it won, {:.2f} on fresh loans".format(*np.mean(results, 0)))

# %% [markdown]
"""
No model trained on a validation row. But the winner won partly by being good and partly by being lucky, and only the first part
carries over. Choosing is fine. The mistake is to report the score that did the choosing.

In this explorer it is all luck: every model has a true accuracy of 0.8.

1. Go from 1 model to 20, and then to 500. Which step adds more to the winner's average score?
2. With 200 models, how many validation cases bring that average within 0.02 of the truth?

(These models make their mistakes independently. Near copies of one model share their luck, so trying many of them flatters you less.)
"""

# %%
from lessonlib.widgets import SelectionExplorer

explorer = SelectionExplorer()
explorer

# %% [markdown]
"""
The repair is a test set that you look at once. With too few rows to spare, put the search itself inside the folds, by handing a
`GridSearchCV` to `cross_val_score`. That is called **nested** cross-validation.

## Exercises

*Back after a break? Click the exercise that you had reached, and choose **Run → Run All Above Selected Cell**.*

**1. By hand.** In three folds, a model finds 1 of 2 positives, 9 of 10, and 6 of 8. What is the mean of the folds' recalls, and what
is the pooled recall?
"""

# %%
answer = {"mean_of_folds": ..., "pooled": ...}
lesson11.by_hand.check(answer)

# %% [markdown]
"""
**2. A leak detector.** Two NumPy arrays hold the patient's number for each training row and for each test row. Return the share of
the test *rows* whose patient is also in the training set.
"""


# %%
def share_already_met(train_patient, test_patient):
    return ...


lesson11.share_already_met.check(share_already_met)

# %% [markdown]
"""
**3. Late labels.** A payment's label arrives `delay` days after the `day` on which it was made. You train on the evening of
`today`, with every label that has arrived by then, today's included. Return an array that is True for the payments that you can use.
"""


# %%
def can_train_on(day, today, delay):
    return ...


lesson11.can_train_on.check(can_train_on)

# %% [markdown]
"""
**4. Find the leak.** A colleague has made three new features, and is delighted. They used a pipeline, too.
"""

# %%
features = pd.DataFrame()
features["instalment"] = loans.amount / loans.duration_months
features["relative_age"] = loans.age / loans.age.mean()
features["track_record"] = loans.assign(bad=bad).groupby("amount").bad.transform("mean")
print(f"AUC {cv_auc(model, features, bad, shuffled()).mean():.3f}")

# %% [markdown]
"""
Name the column that is to blame. What does the last line give without it?
"""

# %%
answer = {"column": ..., "honest_auc": ...}
lesson11.find_the_leak.check(answer)

# %% [markdown]
"""
## Check your understanding
"""

# %%
lesson11.quiz()

# %% [markdown]
"""
## What to take away

- Repeating cross-validation reuses the same cases. It steadies an estimate, and adds no evidence.
- Whatever learns from the data goes inside the pipeline, and copying comes after the split.
- Make the test resemble the use: new people, later dates, and only what was known at the time.
- A score that chose the winner flatters the winner.

Holding out each speaker gave us an honest accuracy. But it comes from 990 rows and only 15 people. How sure of it can we be?

**Next:** [12 · Rows that are not a simple sample](12_rows_that_are_not_a_simple_sample.ipynb) · [Glossary](glossary.ipynb) ·
[Which metric, when](which_metric.ipynb)

*Data: German credit by Hofmann (1994), wines by Cortez, Cerdeira, Almeida, Matos and Reis (2009), and vowels by Deterding, Niranjan
and Robinson (1988), from the UCI Machine Learning Repository, CC BY 4.0.*
"""

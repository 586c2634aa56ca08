# %% [markdown]
"""
# 11 · Splits and leakage

**"My model scored 0.96, and then it failed in use."** The arithmetic was right, and the interval was
narrow. What went wrong happened earlier, when the rows were divided into training and test.

This lesson first takes cross-validation apart. Then we make five mistakes that are easy to make by accident, and measure how much each one inflates the score.

*The core takes about 45 minutes, and the optional sections at the end about 15 more. It builds on lesson [09](09_uncertainty_and_comparing_models.ipynb).*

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
rows. Do that five times, and every row has been scored by a model that never saw it. Our data is 1,000 loans, and the task is to find the bad risks.

Some columns are numbers, and others are categories. A `ColumnTransformer` prepares each kind in its own way: it scales the numbers, and turns each category into a column of 0s and 1s, which is called *one-hot encoding*.
A **pipeline** then joins that to the model, so that one call to `fit` learns every step from the training rows.
"""

# %%
from sklearn.compose import ColumnTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

loans = datasets.german_credit()
table, bad = loans.drop(columns="risk"), (loans.risk == "bad").to_numpy()
numbers = list(table.select_dtypes("number"))
categories = OneHotEncoder(handle_unknown="ignore")
prepare = ColumnTransformer([("scale", StandardScaler(), numbers)], remainder=categories)
pipeline = make_pipeline(prepare, LogisticRegression(max_iter=1000))


# %%
fold, p = np.arange(1000) % 5, np.zeros(1000)
for k in range(5):
    held_out = fold == k
    pipeline.fit(table[~held_out], bad[~held_out])
    p[held_out] = pipeline.predict_proba(table[held_out])[:, 1]
    print(f"fold {k}: AUC {Sweep.from_scores(bad[held_out], p[held_out]).auc:.2f}")

# %% [markdown]
"""
The five scores differ, because each rests on only 200 loans, so we report their mean. It describes the
pipeline, and not any one of the five fitted models. The model that you put to use is a sixth, trained on all the rows.

scikit-learn's `cross_val_score` is that loop. `StratifiedKFold` does the dealing, and gives each fold the same
share of positives. Let's shuffle and deal ten times over, and set the ten means beside lesson 09's interval.
"""

# %%
from sklearn.model_selection import StratifiedKFold, cross_val_score

from lessonlib import metric_interval


def shuffled(seed=0):
    return StratifiedKFold(5, shuffle=True, random_state=seed)


def cv_auc(model, X, y, cv):
    return cross_val_score(model, X, y, cv=cv, scoring="roc_auc")


means = [cv_auc(pipeline, table, bad, shuffled(seed)).mean() for seed in range(10)]
print(f"means from {min(means):.2f} to {max(means):.2f}; interval {metric_interval(bad, p, 'auc')}")

# %% [markdown]
"""
The means barely move, because **every seed reuses the same 1,000 loans**. Had the bank given us another thousand, the mean could
have moved much further. The interval on all the held-out scores is a better guide to that, though only a rough one.

## Five kinds of leakage

**Data leakage** is anything that helps the model in the test, and won't be there in use. An interval can't see it.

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

The repair is the pipeline. Cross-validation refits *all* of its steps in each fold, on
the training rows alone. **Whatever learns from the data belongs inside the pipeline**: feature selection above all, but also scaling, and filling in missing values.

### 2. Copies on both sides

To balance the classes, people often **oversample**: they repeat the rows of the rare class. Let's put each bad loan in three
times, first before the split, and then only in the training part of each fold. (`cv` can be a list of pairs: the training rows and the test rows of each fold.)
"""

# %%
from sklearn.ensemble import RandomForestClassifier


def oversampled(rows):
    return rows.repeat(np.where(bad[rows], 3, 1))


X = pd.get_dummies(table).to_numpy(float)
forest = RandomForestClassifier(30, random_state=0)
rows = oversampled(np.arange(1000))
leaky = cv_auc(forest, X[rows], bad[rows], shuffled())
honest = cv_auc(forest, X, bad, [(oversampled(a), b) for a, b in shuffled().split(X, bad)])
print(f"copied first: AUC {leaky.mean():.2f}; copied after the split: {honest.mean():.2f}")

# %% [markdown]
"""
When a loan is in the file three times, its test copy usually has a twin in the training rows, and a random forest, which is many decision trees that vote, can
remember single rows. Methods that blend rows into new ones, such as SMOTE, leak in the same way.

### 3. The same person on both sides

Rows needn't be copies to be alike. In these recordings, 15 people each give six rows for each of 11 vowels. No two rows are the
same. The task is to name the vowel from ten measurements of the sound, so guessing gets 1 in 11. `GroupKFold` keeps the rows of each group, here a speaker, in one fold.
"""

# %%
from sklearn.model_selection import GroupKFold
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
thieves move on to one of ten shops. Sort the rows by date first. `TimeSeriesSplit` then always tests on those that come after the training rows.
"""

# %%
rng = np.random.default_rng(0)
month, shop, size = np.arange(24).repeat(200), rng.integers(10, size=4800), rng.normal(size=4800)
under_attack = shop == rng.integers(10, size=24)[month]
fraud = size + 5 * under_attack + rng.logistic(size=4800) > 3.5
payments = np.column_stack([month, shop, size])

# %%
from sklearn.model_selection import TimeSeriesSplit

forwards = TimeSeriesSplit(5, test_size=400)
for name, columns in [("with the shop", payments), ("size alone", size[:, None])]:
    leaky, honest = (cv_auc(forest, columns, fraud, cv).mean() for cv in [shuffled(), forwards])
    print(f"{name}: AUC {leaky:.2f} shuffled, {honest:.2f} forwards in time")

# %% [markdown]
"""
Shuffled, the model learns from the rest of March which shop is under attack in March. In use, nobody will tell it about next month.
The second line checks that explanation, with the same forest without the shop and the month. Shuffling now adds only 0.05, where it added 0.30. And going forwards, the two lines are about equal, so the shop was no help with the future.

The future can also hide in a column. "Account closed" predicts fraud beautifully, because accounts are closed *after* a fraud.
This is called **target leakage**, and no split can repair it. Ask of each feature: would I have known this, at the moment of predicting? Labels can arrive late too, so train only on those that would have arrived by then.

### 5. The best of 200

The last kind needs no fault in the code. If you try many models or hyperparameters, the winner wins partly by being good and partly by being lucky, and only the first part
carries over to new cases. This is the **winner's curse**, or model-selection bias. Choosing is fine, and the mistake is to report the score that did the choosing.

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
<details><summary>Answers</summary>

1. The first. On 100 cases the average goes from 0.80 to 0.87, and then to 0.91.
2. Of the sizes on the slider, only 5,000 does.

</details>

The repair is a test set that you look at once. With too few rows to spare, put the search itself inside the folds. `GridSearchCV` tries each value of a hyperparameter and keeps the best, so hand
one of those to `cross_val_score`. That is called **nested** cross-validation.

## Exercises

*Back after a break? Click the exercise that you had reached, and choose **Run → Run All Above Selected Cell**.*

**1. By hand.** In three folds, a model finds 1 of 2 positives, 9 of 10, and 6 of 8. What is the mean of the folds' recalls? And what
is the *pooled* recall, from all their counts added up?
"""

# %%
answer = {"mean_of_folds": ..., "pooled": ...}
lesson11.by_hand.check(answer)

# %% [markdown]
"""
**2. In scikit-learn.** The DataFrame `X` has the numbers `age` and `dose`, and the category `ward`. Scale the numbers, one-hot encode the category, and fit `KNeighborsClassifier()`. The model is meant for new patients, and
`patient` says whose each row is. Return its mean AUC over three unshuffled folds, with no leakage.
"""


# %%
def auc_for_new_patients(X, y, patient):
    return ...


lesson11.auc_for_new_patients.check(auc_for_new_patients)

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
model = make_pipeline(StandardScaler(), LogisticRegression())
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
- The score that chose a winner is too high, so report the winner on fresh rows.

Holding out each speaker gave us an honest accuracy. But it comes from 990 rows and only 15 people. How sure of it can we be?

**Next:** [12 · Rows that are not a simple sample](12_rows_that_are_not_a_simple_sample.ipynb) · [Glossary](glossary.ipynb) ·
[Which metric, when](which_metric.ipynb)
"""

# %% [markdown]
"""
## Optional: questions that people ask

**How many folds?** Five or ten is usual. With more folds each model is trained on more of the rows, so the score is closer to the final model's, and it takes longer. More folds add no cases, so they don't narrow the interval much.

**How big should the test set be?** Go by counts, and not by a percentage. A rate measured on 100 cases is good to about ±0.10 at worst, and on 400 to about ±0.05. For recall, those are positives. If you can't spare that many, use cross-validation.

**What if cross-validation and the test set disagree?** First put an interval on the test score, since a small test set is often just lucky or unlucky. If the gap is larger than that, and cross-validation is the higher, suspect leakage, or that it
was also used to choose the model. Or the test rows may come from another time or place. Believe whichever resembles the real use. Don't tune until they agree, because that uses up the test set.
"""

# %% [markdown]
"""
## Optional: comparing two models by cross-validation

Ten rounds of five folds give 50 scores for a model. Why not get 50 for a rival, and test the difference? A paired **t-test** asks whether
the mean of some differences is too far from 0 to be luck, and it takes each difference as fresh evidence.

Let's try it where we know the truth. Two simulated features, `a` and `b`, are exactly equally good, and each of two linear models uses one of them. A fair test should claim a winner in about 5% of studies.
"""

# %%
from sklearn.model_selection import RepeatedKFold


def held_out_scores(x, y, train, test):
    """A small linear model: how far x lies past the midpoint of the two classes' means."""
    high, low = x[train][y[train]].mean(), x[train][~y[train]].mean()
    return (high - low) * (x[test] - (high + low) / 2)


def simulate(signal, seed):
    y = np.arange(200) % 2 == 1
    a, b = np.random.default_rng(seed).normal(size=(2, 200)) + signal * y
    return y, a, b, list(RepeatedKFold(n_splits=5, n_repeats=10, random_state=seed).split(y))


# %% [markdown]
"""
We set the t-test on 50 accuracies beside another idea: take one round of five folds, in which each case is scored once, and give those scores to `compare_scores`.
"""

# %%
from scipy.stats import ttest_rel

from lessonlib import compare_scores


def p_values(y, a, b, folds):
    accuracies, once = [], []
    for x in a, b:
        scores = [held_out_scores(x, y, train, test) for train, test in folds]
        accuracies.append([np.mean((s > 0) == y[test]) for s, (_, test) in zip(scores, folds)])
        once.append(np.concatenate(scores[:5]))
    labels = np.concatenate([y[test] for _, test in folds[:5]])
    return ttest_rel(*accuracies).pvalue, compare_scores(labels, *once, "auc").p_value


for signal in [1, 0.2]:
    false = np.mean([np.less(p_values(*simulate(signal, seed)), 0.05) for seed in range(300)], 0)
    print(f"signal {signal}: false winners {false[0]:.0%} by t-test, {false[1]:.0%} by one round")

# %% [markdown]
"""
The t-test finds a winner about half the time, where there is none. In any one sample, one feature is a little lucky, and reshuffling finds that same luck ten times.

One round does far better when the signal is clear. But with a weak signal it too finds many false winners, even for these simplest of models. It takes the fitted models as fixed, when they also depend on the luck of the training rows.

So trust it only when the fit is stable: there are plenty of rows, the signal is clear, and the folds' models score the same case alike. Otherwise fit each model once, and compare the two on a separate test set. That test is valid for
*those two fitted models*, which are what you would ship. It doesn't say which method would win if you trained them again.
"""

# %% [markdown]
"""
## Optional: two results that look like bugs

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
print(f"the loans: pooled {Sweep.from_scores(bad, p).auc:.3f}, mean of folds {np.mean(each):.3f}")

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
found = cross_validate(model, few, bad, cv=splits, scoring="roc_auc", return_train_score=True)
print(f"test beats training in {(found['test_score'] > found['train_score']).sum()} of 100 splits")

# %% [markdown]
"""
So once is no cause for alarm. If it happens on every split, look for a difference in how the two parts are treated.
"""

# %% [markdown]
"""
## Optional: copies that come with the file

Some files come with their copies already in. That is why earlier lessons drop the repeated rows of the wine data. Here a
forest looks for the excellent wines, graded 8 or more, and we judge it by [average precision](06_pr_vs_roc_on_skewed_data.ipynb). `GroupKFold` keeps rows of the same *group*, here the copies of one wine, in the same fold.
"""

# %%
wines = datasets.wine_quality()
chemistry, excellent = wines.loc[:, "fixed_acidity":"alcohol"], wines.quality >= 8
wine = wines.groupby(list(chemistry.columns)).ngroup()
together = list(GroupKFold(5, shuffle=True, random_state=0).split(chemistry, groups=wine))
for name, cv in [("split at random", shuffled()), ("copies together", together)]:
    ap = cross_val_score(forest, chemistry, excellent, cv=cv, scoring="average_precision")
    print(f"{name}: AP {ap.mean():.2f}, where guessing gets {excellent.mean():.2f}")

# %% [markdown]
"""
Most of that score came from remembering the copies.
"""

# %% [markdown]
"""
## Optional: the best of 200 real models

We fit 200 models to 500 loans, each with 20 columns picked at random. We choose the best on 100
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
No model trained on a validation row, and still the winner's score falls on fresh loans.

*Data: German credit by Hofmann (1994), wines by Cortez, Cerdeira, Almeida, Matos and Reis (2009), and vowels by Deterding, Niranjan
and Robinson (1988), from the UCI Machine Learning Repository, CC BY 4.0.*
"""

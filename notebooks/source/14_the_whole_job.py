# %% [markdown]
"""
# 14 · The whole job

Until now, each exercise has told you which method to use. A client won't. They send you a letter and a file, and ask two things: **what should we do, and how well will it go?**

At work, you may wait months to learn whether your answer was true, or never learn it. Here we can compare what you promised with what happened. In four of the cases, that is because the data are **simulated**. In the last one, the future is real: it is the second half of 2013.

*With its guided case, the lesson takes about 55 minutes in two sittings. Then allow 45 to 60 for each of the five whole cases, and take them in any order. It builds on lessons [09](09_uncertainty_and_comparing_models.ipynb) and [11](11_splits_and_leaks.ipynb).*

*Opened this notebook on its own, as on Colab? First run `%pip install PATH`, where PATH is the course's folder or its `.whl` file.*
"""

# %%
import numpy as np
import pandas as pd

from lessonlib import datasets, metric_interval
from lessonlib.exercises import lesson14

lesson14.prediction()

# %% [markdown]
"""
## A decision and a promise

Each case gives you a brief from the client, and two tables. `history` holds past cases with their outcomes. `incoming` holds the new cases, whose outcomes nobody knows yet. You write one function, with any tools that you like:

`solve(history, incoming)` returns a **decision**, such as which rows to flag, and a **promise**, which is a 95% interval for how well that decision will do.

Here is an analyst's attempt at the first case. A card issuer loses 500 dollars on each fraud that gets through, and 5 on each good payment that it stops. Its file keeps one good payment in 20. So the analyst gives each good payment a weight of 20 ([lesson 12](12_rows_that_are_not_a_simple_sample.ipynb)), stops those with a risk of 5 / (5 + 500) or more ([lesson 07](07_choosing_a_threshold.ipynb)),
and measures the cost on rows that the model has not seen. Multiplying each row's cost by `weight / weight.mean()` turns the plain mean into a weighted one, and `sem` gives the standard error of that mean.
"""

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split


def first_attempt(history, incoming):
    columns = incoming.select_dtypes("number").columns.drop(["payment_id", "distance_km"])
    history = history.assign(weight=np.where(history.fraud == 1, 1, 20))
    train, test = train_test_split(history, random_state=0)
    model = LogisticRegression(max_iter=1000).fit(train[columns], train.fraud, train.weight)

    stopped = model.predict_proba(test[columns])[:, 1] >= 5 / 505
    cost = np.where(test.fraud == 1, 500 * ~stopped, 5 * stopped) * test.weight / test.weight.mean()
    promise = cost.mean() - 1.96 * cost.sem(), cost.mean() + 1.96 * cost.sem()
    return model.predict_proba(incoming[columns])[:, 1] >= 5 / 505, promise


# %% [markdown]
"""
It looks careful, and many reviewers would accept it. Now let's see what happens. `rehearse` runs the function in five simulated *worlds*. In each, the client's brief is true, but the rows and the patterns in them are new. Fraud is more common in some worlds than in others, and easier to spot in some.
"""

# %% alt="Five promises of a cost of about 0.2 dollars a payment or less. In every world, the real cost is several times as high."
_ = lesson14.fraud.rehearse(first_attempt)

# %% [markdown]
"""
Each bar is a promise, and the cross above it is what the decisions really cost. In all five worlds, the real cost was far above the promise. The analyst saw no warning and no error, and the client would have found out only after losing the money.

Even a correct 95% interval misses about one time in twenty. When more break, the way in which they break tells you where to look.

| The promises break | That suggests | So ask |
|:--|:--|:--|
| Nearly all on one side | A biased estimate | How does my test differ from the real use? |
| On both sides | An interval that is too narrow | How many independent cases do I really have? |

Finding out what this analyst missed will be your first whole case. Before that, we work through a shorter case together, to practise four steps that the whole cases need.

## A guided case: what will cancellations cost?

An airline at LaGuardia wants to prepare for the flights that are likely to be cancelled. We use our usual costs: 1 for a false alarm, and 20 for a miss. So it pays to flag a flight when its risk is at least 1 / (1 + 20), as [lesson 07](07_choosing_a_threshold.ipynb) showed. The airline asks what its mistakes will cost, on average, for each flight.

It is the end of June, so we have weeks 1 to 26 of the year. The airline's file keeps every cancelled flight, and one in ten of the others. So each flight that took off has a weight of 10.
"""

# %%
flights = datasets.flights().query("date < '2013-12-30'")  # the year's 52 whole weeks
flights["week"] = flights.date.dt.isocalendar().week.astype(int)
past, future = flights[flights.week <= 26], flights[flights.week > 26]

is_kept = past.cancelled | (np.random.default_rng(0).random(len(past)) < 1 / 10)
file = past[is_kept].assign(weight=lambda rows: np.where(rows.cancelled, 1, 10))
features = ["hour", "distance", "humidity", "wind_speed", "precipitation", "pressure", "visibility"]
print(f"{len(file):,} rows, with this many missing values:")
print(file[features].isna().sum().to_string())

# %% [markdown]
"""
### Step 1: fill in the missing values

The pressure is missing in about one row of six, and logistic regression can't use a missing value. We can't drop those rows, because the airline needs a decision on every flight.

So we put a typical value in each empty cell, such as the column's median. This is called **imputation**. The median is learned from the data, so it must be learned from the training rows alone. If the training rows have pressures of 1000, 1010 and 1050, then every missing pressure becomes 1010, in the training rows and in new rows alike.

**1. Impute.** `train` and `new` are DataFrames of numbers. Return `new`, with each missing value replaced by the median of that column in `train`.
"""


# %%
def fill_in(train, new):
    return ...


lesson14.fill_in.check(fill_in)

# %% [markdown]
"""
In scikit-learn, `SimpleImputer(strategy="median")` does the same, and it can be the first step of a pipeline. Imputation hides the fact that a value was missing. If that fact may itself be a sign of the outcome, `add_indicator=True` keeps it as an extra column.

### Step 2: fit a pipeline with weights

A quarter of the flights in the file were cancelled, but only about 3% of all flights were. A model that is fitted to the file without weights gives probabilities that are far too high, and then our threshold flags far too much.

Most models take the weights as `fit(X, y, sample_weight=weight)`. A pipeline has several steps, so you must also say which step the weights are for. `make_pipeline` names each step after its class, in lower case. Write that name, then two underscores, and then `sample_weight`.
"""

# %%
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

list(make_pipeline(SimpleImputer(), StandardScaler(), LogisticRegression()).named_steps)

# %% [markdown]
"""
**2. Fit with weights.** Make a pipeline that imputes the median, standardises, and fits a logistic regression with the given weights. Fit it to `X` and `y`. Return the probability of class 1 for each row of `X_new`.
"""


# %%
def weighted_risks(X, y, weight, X_new):
    return ...


lesson14.weighted_risks.check(weighted_risks)

# %% [markdown]
"""
### Step 3: put an interval on the cost

The test rows come from the same file, so they are not a simple sample either. The estimate needs the weights. The interval must also count days, and not flights, because one storm cancels many flights together. [Lesson 12](12_rows_that_are_not_a_simple_sample.ipynb) gave `metric_interval` a `population_weight` for the first of these, and a `cluster` for the second.

**3. A weighted cost, with clusters.** For each test row, `y` holds the label, `p` the probability, `weight` the weight and `day` the day. Return the two ends of a 95% interval for the mean cost of a flight. Use the measure `"cost"`, with `threshold=1 / 21`, `fp_cost=1` and `fn_cost=20`.
"""


# %%
def cost_interval(y, p, weight, day):
    return ..., ...


lesson14.cost_interval.check(cost_interval)

# %% [markdown]
"""
The next two cells put the three steps together. They show the answers, so do the exercises above before you read them. We train on weeks 1 to 17, and test on weeks 18 to 26. Then we do what the airline can't do yet, and look at the rest of the year.
"""


# %%
def risks(train, rows):
    model = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), LogisticRegression())
    model.fit(train[features], train.cancelled, logisticregression__sample_weight=train.weight)
    return model.predict_proba(rows[features])[:, 1]


def costs(train, rows):
    flagged = risks(train, rows) >= 1 / 21
    return np.where(rows.cancelled, 20 * ~flagged, 1 * flagged)


# %%
train, test = file[file.week <= 17], file[file.week > 17]
rule = dict(threshold=1 / 21, fp_cost=1, fn_cost=20)
design = dict(population_weight=test.weight, cluster=test.date)
print("promised:", metric_interval(test.cancelled, risks(train, test), "cost", **rule, **design))
print(f"happened: {costs(train, future).mean():.3f}")

# %% [markdown]
"""
The promise held. That was not certain, since the interval allows for sampling error, but not for the change of season.

### Step 4: backtest, and give a range for one week

At work there is no `rehearse`, and you can't look at the future. But you can pretend that an earlier day is today:

1. Train on weeks 1 to 4, and measure the cost in week 5.
2. Train on weeks 1 to 5, and measure the cost in week 6.
3. Go on like this to the end of the file.

This is called a rolling **backtest**. It is the split by time from lesson 11, repeated for each week. Each week is a small future that the model had not seen.
"""

# %%
backtest = pd.Series(dtype=float)
for week in range(5, 27):
    train, test = file[file.week < week], file[file.week == week]
    backtest[week] = np.average(costs(train, test), weights=test.weight)

print(f"{len(backtest)} weeks, with costs from {backtest.min():.2f} to {backtest.max():.2f}")

# %% [markdown]
"""
Now the airline can ask two different questions.

- **What will the average cost be, over many weeks?** The answer is a confidence interval for the mean: the mean of the weeks, plus or minus 1.96 standard errors. With more weeks it becomes narrower, because we know the mean better.
- **What will next week's cost be?** Even if we knew the mean exactly, one week would be calm and another stormy. So the answer is a range that holds most single weeks. This is called a **prediction interval**. More weeks don't make it narrower.

The simplest prediction interval comes straight from the backtest. Sort the weeks by their cost. The 10th **percentile** is the cost that 10% of the weeks fall below, and the 90th percentile is the cost that 90% fall below. So eight weeks of ten lie between the two.

**4. A range for one week.** `weeks` is a NumPy array with the result of each week of a backtest. Return the two ends of a range that holds eight weeks of ten. `np.percentile` gives percentiles.
"""


# %%
def range_for_a_week(weeks):
    return ..., ...


lesson14.range_for_a_week.check(range_for_a_week)

# %% [markdown]
"""
Let's give the airline both answers, and compare them with the 26 weeks that really followed.
"""

# %%
real = future.assign(cost=costs(file, future)).groupby("week").cost.mean()
margin = 1.96 * backtest.sem()
for_the_mean = backtest.mean() - margin, backtest.mean() + margin
for_a_week = backtest.quantile(0.1), backtest.quantile(0.9)

for name, (low, high) in {"for the mean": for_the_mean, "for one week": for_a_week}.items():
    print(f"{name}: {low:.2f} to {high:.2f}, holds {real.between(low, high).sum()} real weeks")
print(f"mean of the real weeks: {real.mean():.2f}")

# %% alt="The cost of each week, in the backtest and in the real future. Most weeks lie inside the wide range for one week. Few lie inside the narrow confidence interval for the mean."
import matplotlib.pyplot as plt

_, ax = plt.subplots(figsize=(7.5, 4), layout="constrained")
ax.axhspan(*for_a_week, color="0.9", label="80% range for one week")
ax.axhspan(*for_the_mean, color="0.72", label="95% confidence interval for the mean")
ax.plot(backtest, "o", color="black", fillstyle="none", label="a week of the backtest")
ax.plot(real, "o", color="black", label="a week of the real future")
ax.set(xlabel="Week of 2013", ylabel="Mean cost of a flight", ylim=(0, None))
ax.set(title="Most weeks lie outside the confidence interval for the mean")
_ = ax.figure.legend(loc="outside lower center", ncols=2)

# %% [markdown]
"""
Each answer is right for its own question. The mean of the real weeks lies inside the confidence interval, and 19 of the 26 weeks lie inside the range for one week. That is a little under eight in ten. But if we had offered the confidence interval as a range for one week, our promise would have broken in most weeks.

Both answers assume that the coming weeks will be like those of the backtest. And with only 22 weeks, each end of the range depends on the two or three most extreme of them. So say that the range holds in *about* eight weeks of ten, and keep measuring.

*This is the end of the first sitting. When you come back, click the next cell of code, and choose **Run → Run All Above Selected Cell**.* <!-- site: *This is the end of the first sitting.* -->

## How to work a case

1. Read the brief twice, and the meaning of every column. All that you need is there, but nothing is pointed out.
2. Explore `history` and `incoming`, and compare them. Ask how the rows were chosen, and when each column was filled in.
3. Write `solve`. It must do all its fitting and choosing from the two tables that it is given, since other worlds have other patterns.
4. Try it with `rehearse`, if you like. Before you check it, write down what you would tell the client. Then call `check`, which takes some seconds.

For a simulated case, the check uses worlds that you can't see. The outcome differs a great deal between them, so a guessed promise would break in many of them. The check asks four questions:

- Is your decision useful?
- Does your promise hold?
- Is it centred on the outcome? If an estimate is biased, a wider interval doesn't repair it.
- Is it narrow enough to plan by?

It runs as many worlds as it needs to tell chance from a bad method, usually 10 to 25. So start with a model that fits quickly, such as logistic regression. If you fail, the check runs your function again on altered data, to find the cause. A pass shows that your promise held in these worlds, and not that every step was sound. The worlds are random, so once in a while a sound method fails.

Each case but `final` has a `.hint()`, and a `.solution()` in plain pandas, scikit-learn and SciPy, which ends with a paragraph for the client. Read it even if you pass.

| Case | Besides 09 and 11, it builds on |
|:--|:--|
| `fraud` | [07](07_choosing_a_threshold.ipynb), [12](12_rows_that_are_not_a_simple_sample.ipynb) |
| `clinic` | [06](06_pr_vs_roc_on_skewed_data.ipynb), [07](07_choosing_a_threshold.ipynb), [12](12_rows_that_are_not_a_simple_sample.ipynb) |
| `prompts` | [13](13_judging_labels_and_judges.ipynb) |
| `final` | [07](07_choosing_a_threshold.ipynb), [12](12_rows_that_are_not_a_simple_sample.ipynb) |
| `flights` | [06](06_pr_vs_roc_on_skewed_data.ipynb), and step 4 above |

*Back after a break? Click the exercise that you had reached, and choose **Run → Run All Above Selected Cell**.*

## Case 1: which payments should we stop?

This is the client whose promise you saw broken. You may start from the analyst's function.
"""

# %%
lesson14.fraud.brief()


# %%
history, incoming = lesson14.fraud.data(seed=0)
history.head()


# %%
def solve(history, incoming):
    return ..., (..., ...)


lesson14.fraud.check(solve)

# %% [markdown]
"""
## Case 2: whom should we refer?

A doctor has a small study, and many measurements.
"""

# %%
lesson14.clinic.brief()


# %%
history, incoming = lesson14.clinic.data(seed=0)
history.iloc[:6, [0, 1, 2, 3, 4, -1]]


# %%
def solve(history, incoming):
    return ..., (..., ...)


lesson14.clinic.check(solve)

# %% [markdown]
"""
## Case 3: which prompt should we use?

There is no model to fit in this one. It is all evaluation.
"""

# %%
lesson14.prompts.brief()


# %%
history, incoming = lesson14.prompts.data(seed=0)
history.head()


# %%
def solve(history, incoming):
    return ..., (..., ...)


lesson14.prompts.check(solve)

# %% [markdown]
"""
## Case 4: on your own

This case has no hint and no worked solution, so you can test yourself with it. Its check still says what went wrong.
"""

# %%
lesson14.final.brief()


# %%
history, incoming = lesson14.final.data(seed=0)
history.head()


# %%
def solve(history, incoming):
    return ..., (..., ...)


lesson14.final.check(solve)

# %% [markdown]
"""
## Case 5: a future that really happened

These are the real flights from Newark, another of New York's airports. The client wants a range for one week, and not a 95% interval for a mean.

There is only one world here, and **its future happened only once**. The first time that you call `check`, you get an honest test. If you then change your function and check again, you are choosing on the test set, and each check tells you less. So finish your answer with your own backtest first. You can also use `rehearse`, which in this case uses only `history`.
"""

# %%
lesson14.flights.brief()


# %%
history, incoming = lesson14.flights.data()
history.head()


# %%
def solve(history, incoming):
    return ..., (..., ...)


lesson14.flights.check(solve)

# %% [markdown]
"""
## Check your understanding
"""

# %%
lesson14.quiz()

# %% [markdown]
"""
## What to take away

- An evaluation is a promise about the future. Say what will happen, to which cases, and within what range.
- An interval allows for sampling error. Making the test resemble the real use is your job, and no formula does it for you.
- Before you fit anything, ask how the rows were chosen, when each column was filled in, and what has changed since.
- A backtest lets you try a promise on the past. For the average of many weeks, give a confidence interval. For a single week, give a prediction interval.
- Tell the client what your figure assumes, and measure it again once the outcomes arrive.

That is the course. We began with a model that was right 99% of the time, and asked whether it was any good. You now know what to ask next, and the
checklist has those questions on one page.

**Next:** [A checklist for someone else's claim](checklist.ipynb) · [Without lessonlib](without_lessonlib.ipynb) · [Glossary](glossary.ipynb)

**Further reading**

- Hyndman and Athanasopoulos explain [testing a forecast on a rolling origin](https://otexts.com/fpp3/tscv.html), so that it uses only the past.
- Van Calster and others (2023) argue that [no model is validated once and for all](https://pmc.ncbi.nlm.nih.gov/articles/PMC9951847), so a model in use must be monitored.

*Data: flights from nycflights13, by Hadley Wickham, CC0. The costs, the budget and all the clients are ours. The data of the first four cases are simulated.*
"""

# %% [markdown]
"""
# 02 · Coefficients are not importance

**Which features matter most?** In a logistic regression each feature has a weight, also called a coefficient, so why not sort
them by size?

We will meet three things that move a weight and have nothing to do with importance, and then see what to measure instead.

*The core takes about 45 minutes, and the optional sections at the end about 5 more. It builds on lesson [01](01_decision_boundaries.ipynb).*

*Opened this notebook on its own, as on Colab? First run `%pip install PATH`, where PATH is the course's folder or its `.whl` file.*
"""

# %%
import numpy as np
import pandas as pd

from lessonlib import datasets, plots
from lessonlib.exercises import lesson02
from lessonlib.models import GradientDescentLogistic

lesson02.prediction()

# %% [markdown]
"""
## Two weights of the same size

The task is to tell one species of iris, setosa, from two others. We use two measurements, left in
centimetres, and the gradient descent of lesson 01. We are only studying the weights, so we fit on all 150 flowers.
"""

# %%
flowers = datasets.iris()
X, setosa = flowers[["sepal_width", "petal_length"]], flowers.species == "setosa"


def fit(X, **settings):
    usual = dict(learning_rate=0.5, decay=0.95, batch_size=10, epochs=200, random_state=0)
    return GradientDescentLogistic(**usual | settings).fit(X, setosa)


model = fit(X)
print(f"weights {model.coef_[0].round(1)}, accuracy {model.score(X, setosa):.0%}")

# %% [markdown]
"""
The model makes no mistakes, and both weights are about 3 in size. Wide sepals count for setosa and long petals
against it, apparently about equally. Now look at the flowers.
"""

# %% alt="Petal length against sepal width. A horizontal line, which uses petal length alone, separates every setosa from the other flowers."
species = np.where(setosa, "setosa", "other")
ax = plots.labelled_points(X, species)
ax.axhline(2.5, color="black", linestyle="--")
_ = ax.set(title="Petal length alone separates the classes")

# %% [markdown]
"""
A horizontal line, which ignores sepal width completely, gets every flower right. No vertical line
does nearly as well. Refitting with one feature at a time says the same.
"""

# %%
from sklearn.linear_model import LogisticRegression

for feature in X:
    alone = LogisticRegression().fit(X[[feature]], setosa)
    print(f"{feature} alone: accuracy {alone.score(X[[feature]], setosa):.0%}")

# %% [markdown]
"""
One feature is all that we need, and the other is a poor substitute: never saying "setosa" already gets 67%.
The weights gave no sign of it.
Here are three reasons not to expect them to.

## 1. The weights can depend on where training began

Gradient descent has to start somewhere. Let's scatter the starting weights widely, five times over.
"""


# %%
def five_starts(**settings):
    models = [fit(X, start_scale=5, random_state=seed, **settings) for seed in range(5)]
    table = pd.DataFrame([m.coef_[0] for m in models], columns=X.columns)
    table["intercept"] = [m.intercept_[0] for m in models]
    table["accuracy"] = [m.score(X, setosa) for m in models]
    return table.round(2).rename_axis("start")


five_starts()

# %% [markdown]
r"""
The same data and the same settings give five different models, all perfect. Which has the right weights?

None of them does, because there are no best weights to find. These classes are **separable**: a line
can part them with no mistake. Take such a line and double its weights and intercept. The line stays
where it is, but every $z$ doubles, so every right answer becomes more confident and the loss falls.
You can double them again and again, and the loss falls each time. So the loss has no lowest point, and training simply stops when its steps have become too small to move the weights.

The remedy is **regularisation**, which makes large weights add to the loss. An *L2 penalty* adds $\frac{\lambda}{2}\sum_j w_j^2$ to the
loss, so that the loss has exactly one lowest point. Here $\lambda$ is called `l2`.
"""

# %%
five_starts(l2=0.1, decay=0.99, epochs=700)  # and longer to settle

# %% [markdown]
"""
Now every start reaches the same weights. scikit-learn's `LogisticRegression` has such a penalty by
default. But notice that the weights are now much
smaller, and in a different proportion. They reflect our choice of penalty as well as the flowers.

## 2. The weights depend on the units

Suppose that petals had been measured in millimetres. The numbers in that column would be ten times
bigger, and a weight ten times smaller would give every flower exactly the same $z$.
"""

# %%
w, b = model.coef_[0], model.intercept_[0]
X_mm, w_mm = X * [1, 10], w / [1, 10]

print(f"petals in cm: weights {w.round(2)}")
print(f"petals in mm: weights {w_mm.round(2)}")
print("same z for every flower:", np.allclose(X @ w + b, X_mm @ w_mm + b))

# %% [markdown]
"""
The one feature that we need now looks eight times less important than the one that we don't, and it
is the very same model. A weight is an amount *per unit*, so weights in different units can't be
compared.

The comparison is unfair even when both features have the same unit, and this explains our two weights of the same size. Sepal widths
vary little, while petal lengths differ by several centimetres. Multiply each weight by its feature's
standard deviation, and you have the effect of a *typical* difference: its **standardised weight**.
"""

# %%
pd.DataFrame({"raw weight": w, "spread": X.std(), "standardised": w * X.std()}).round(2)

# %% [markdown]
"""
Now petal length counts more than four times as much, in whatever units you restate this model. (A refit with a
penalty does depend on the units, which is a reason to standardise first.)

## 3. The weights depend on the other features

For this we need messier data. An abalone is a sea snail, whose age is told by the rings in its shell. Call a
snail "older" if it has 10 rings or more, a cut of our own that splits them about evenly.

Since snails have weights too, we will say *coefficients* for the model's. We
start with one feature, the weight of the meat (`shucked_weight`), and then add other features. A
*pipeline* chains two steps into one model: here standardising, then logistic regression.
"""

# %%
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

snails = datasets.abalone()
older = snails.rings >= 10
snails["a_copy"] = snails.shucked_weight
logistic = make_pipeline(StandardScaler(), LogisticRegression())

for company in ([], ["a_copy"], ["whole_weight"]):
    logistic.fit(snails[["shucked_weight", *company]], older)
    coefficient = logistic[-1].coef_[0, 0]  # the last step's, for the first feature
    print(f"coefficient of shucked_weight {coefficient:+.2f}, with {company or 'nothing'}")

# %% [markdown]
r"""
Alone, more meat means older, as you would expect. Add a copy of the column, and the two **split**
the coefficient between them. Add the weight of the whole animal, which is closely [**correlated**](primer.ipynb) with that
of its meat, and the sign **flips**. Features that nearly repeat each other like this are **collinear**, and the trouble is called collinearity.

The flip shows what a coefficient really means. The [**odds**](primer.ipynb) of a probability $p$ are
$p / (1 - p)$, and undoing the sigmoid shows that $z$ is their logarithm:

$$\ln \frac{p}{1 - p} = w_1 x_1 + w_2 x_2 + \dots + b$$

> A coefficient $w$ is the change in **log-odds** for **one unit** of its feature, **with the other features
> held fixed**. Put another way, one more unit multiplies the odds by $e^w$, which is called the **odds ratio**.

So the last model is answering another question: of two snails *that weigh the same in all*, which is
older? It tends to be the one with less meat, and so more shell. It is not saying that meat makes snails young.

## Explore

In the setosa detector below, the twin is an extra feature that follows petal length as closely
as you choose. Watch the picture of the predictions while the bars move.

1. Step through the random starts. How far do the weights range, and how many predictions change?
2. Switch to millimetres, then inches. Can you say beforehand which way the bars will go?
3. Go back to centimetres, and add a twin with correlation 1. Try a few starts. Can you find one at
   which long petals seem to count *for* setosa?
"""

# %%
from lessonlib.widgets import WeightExplorer

explorer = WeightExplorer()
explorer

# %% [markdown]
"""
<details><summary>Answers</summary>

1. From about 2.5 to 6 in size, and no prediction changes.
2. Millimetres make them ten times shorter, and inches 2.54 times longer.
3. Starts 2, 4 and 8 do that. Only the sum of the twins' weights matters.

</details>

## What to measure instead

If "important" means that the model would do worse without it, we can test that directly. Take a
fitted model and some test snails, and **shuffle** one column. Its values no longer belong to the right snails. The accuracy that we lose is its **permutation importance**.
"""

# %%
from sklearn.model_selection import train_test_split

measurements = snails.loc[:, "length":"shell_weight"]
X_train, X_test, y_train, y_test = train_test_split(measurements, older, random_state=0)
logistic.fit(X_train, y_train)

shuffled = X_test.assign(whole_weight=np.random.default_rng(0).permutation(X_test.whole_weight))
print(f"as it is: {logistic.score(X_test, y_test):.2f}")
print(f"whole_weight shuffled: {logistic.score(shuffled, y_test):.2f}")

# %% [markdown]
"""
With that column shuffled, the model is no better than guessing. So is `whole_weight` indispensable? There is
a second way to ask: remove the column, *refit*, and see what is lost. That is **drop-column
importance**.

`compare_importance` does both for every feature (the shuffling is scikit-learn's
`permutation_importance`). It also gives the standardised weights, and shows how far they move when the training rows are redrawn at random.
"""

# %% panels=3 alt="Three bar charts disagree about the same seven features. The largest weights are shucked_weight and whole_weight. Shuffling hurts most for whole_weight and shell_weight. Refitting without any one feature costs almost nothing."
from lessonlib.models import compare_importance

table = compare_importance(logistic, X_train, y_train, X_test, y_test, random_state=0)
axes = plots.side_by_side(3)
for ax, method in zip(axes, ["weight", "permutation", "drop_column"]):
    plots.importance(table, method, ax=ax)
axes[2].sharex(axes[1])
table.round(2)

# %% [markdown]
"""
Follow `whole_weight` across the three panels. It has a large coefficient, and shuffling it ruins the accuracy.
Yet a model that is refitted without it loses almost nothing, because the other measurements carry the same information.

| Measure | It asks | It misleads when |
|:--|:--|:--|
| Standardised weight | How far does one typical step move the log-odds, with the rest held fixed? | Features are correlated, so that the rest never does stay fixed. The black bars warn you when a weight is unsteady. |
| Permutation | How much does *this* model rely on the feature? | Features are correlated. Shuffling makes impossible snails, lighter than their own shells, and tests the model on those. |
| Drop-column | Could *a* model manage without it? | Features can replace each other. Then each looks useless, though you can't drop them all. |

And none of the three is about **cause**. A heavy shell is a good sign of age, but gluing lead to a
snail won't make it older. Learning about causes takes an experiment, or assumptions beyond the data.

## Exercises

*Back after a break? Click the exercise that you had reached, and choose **Run → Run All Above Selected Cell**.*

**1. By hand.** A feature has a weight of 0.7 per centimetre. What is its weight per millimetre? And
if a case has a probability of 0.2, what is it for a case that measures one centimetre more and is
otherwise the same?
"""

# %%
answer = {"weight_per_mm": ..., "probability": ...}
lesson02.by_hand.check(answer)

# %% [markdown]
"""
**2. Take the units out.** A model was fitted to the unscaled array `X`, which has a column for each
feature, and has the weights `w`. Return each feature's change in log-odds for one standard deviation.
"""


# %%
def standardised_weights(w, X):
    return ...


lesson02.standardised_weights.check(standardised_weights)

# %% [markdown]
"""
**3. Advise a lab.** A lab tells red wine from white with three tests, and wants to cut costs. Here
are its model's weights. Which one test can it least afford to give up? Answer with the column's name.
"""

# %%
wines = datasets.wine_quality().drop_duplicates()
lab, red = wines[["chlorides", "total_sulfur_dioxide", "alcohol"]], wines.colour == "red"
lab_train, lab_test, red_train, red_test = train_test_split(lab, red, random_state=0)
lab_model = LogisticRegression(max_iter=1000).fit(lab_train, red_train)
for test, weight in zip(lab, lab_model.coef_[0]):
    print(f"{test}: {weight:.1g}")

# %%
answer = {"keep": ...}
lesson02.which_test.check(answer)

# %% [markdown]
"""
## Check your understanding
"""

# %%
lesson02.quiz()

# %% [markdown]
"""
## What to take away

- A weight is the change in log-odds for one more unit, with the rest held fixed. It is not a measure
  of importance.
- Weights move with the penalty, the units and the other features, even when predictions don't.
- To see what a model relies on, shuffle a column. To see what you could do without, refit. Either
  way, measure what is lost on held-out cases.
- None of these tells you what causes what.

Shuffling and refitting both measured a loss of *accuracy*. It is time to ask whether accuracy deserves our trust.

**Next:** [03 · The confusion matrix](03_confusion_matrix.ipynb) · [Glossary](glossary.ipynb)

**Further reading**

- scikit-learn's [common pitfalls in the interpretation of coefficients](https://scikit-learn.org/1.5/auto_examples/inspection/plot_linear_model_coefficient_interpretation.html) works through real data on wages.
- Its example on [causal effects](https://scikit-learn.org/stable/auto_examples/inspection/plot_causal_interpretation.html) shows how a missing variable makes a coefficient misleading.
"""

# %% [markdown]
"""
## Optional: testing three explanations

An explanation that sounds right can still be wrong, so it is worth running a **control**: a check that would come out
differently if the explanation were false. First, we said that doubling the setosa detector's weights always lowers its loss.
"""

# %%
from sklearn.metrics import log_loss

from lessonlib.models import sigmoid

z = model.decision_function(X)  # w · x + b, for each flower
for factor in (1, 2, 4, 8):
    print(f"weights × {factor}: log loss {log_loss(setosa, sigmoid(factor * z)):.6f}")

# %% [markdown]
"""
It does. Next, we said that of two snails with the same whole weight, the older has less meat and more shell. Let's look at snails that
all weigh about the same. Last, we said that the other measurements can replace the whole weight. If so, they should predict it.
"""

# %%
from sklearn.linear_model import LinearRegression

alike = snails[snails.whole_weight.between(0.8, 0.9)]
weights = alike[["whole_weight", "shucked_weight", "shell_weight"]]
print(weights.groupby(older.rename("older")).mean().round(2))

others, whole = measurements.drop(columns="whole_weight"), measurements.whole_weight
guessed = LinearRegression().fit(others, whole).predict(others)
print(f"correlation of the guess with the whole weight: {whole.corr(pd.Series(guessed)):.3f}")

# %% [markdown]
"""
Both hold. The older snails, in the row marked True, have less meat and more shell. And the other six measurements give the whole weight almost exactly.

*Data: irises from Fisher (1936). Abalone by Nash, Sellers, Talbot, Cawthorn and Ford (1994), and wines
by Cortez, Cerdeira, Almeida, Matos and Reis (2009), from the UCI Machine Learning Repository, CC BY 4.0.*
"""

# %% [markdown]
"""
# 01 · Decision boundaries

Before we judge a classifier, we should see one. **What does a fitted model actually do with a new
point?** With only two features we can draw the whole answer as a map. In this lesson you will build
a classifier from nothing, draw its map, and learn to read the maps of other models. One kind of map shows that a model has
learned the noise in its data.

*The core takes about 55 minutes in two sittings, and the optional sections at the end about 15 more. It needs no earlier lesson.*

*Opened this notebook on its own, as on Colab? First run `%pip install PATH`, where PATH is the course's folder or its `.whl` file.*
"""

# %%
import numpy as np

from lessonlib import datasets, plots
from lessonlib.exercises import lesson01

lesson01.prediction()

# %% [markdown]
r"""
## Ask about every point

Here is about the simplest classifier there is: *say 1 if $x_1 + x_2 \ge 0$, and otherwise 0*. For
the point $(2, -1)$ it says 1. For $(-2, 1)$ it says 0. Let's ask it about a whole grid of points,
and print each answer where its point lies.
"""

# %%
x1, x2 = np.meshgrid([-2, -1, 0, 1, 2], [2, 1, 0, -1, -2])
print((x1 + x2 >= 0).astype(int))

# %% [markdown]
"""
Nobody drew a line, and yet you can see one, where the 0s meet the 1s. That is the **decision
boundary**: the place where the model's answer changes. The maps in this lesson use the same idea,
on a much finer grid.

## Some data to learn from

We made that rule up. A model has to find its rule in examples, so here are two clouds of 500 points,
centred on (−3, −3) and (3, 3), each with a [standard deviation](primer.ipynb) of 2.
"""

# %% alt="Two round clouds of points, class 0 at lower left and class 1 at upper right. They overlap a little."
X, y = datasets.two_clusters(500, random_state=0)
_ = plots.labelled_points(X, y).set(title="The two classes overlap a little")

# %% [markdown]
"""
A few points lie inside the other cloud, where even the best rule will get them wrong. Since we
made the data, we can work out how often that happens: in the long run, no model can be right about
more than 0.983 of new points.

That share is a model's **accuracy**. What counts is doing well on points that it has never seen, which is called
*generalisation*. So we fit the model on a
**training set**, and put a quarter of the points aside as a **test set**.

Then we *standardise*: shift and scale each feature to have mean 0 and standard deviation 1, which
makes the training faster. We take the mean and the standard deviation from the training points
only, because the test set must play no part in building the model. (`stratify=y` keeps the same mix of
classes in both parts.)
"""

# %%
from sklearn.model_selection import train_test_split

X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=0)
mean, spread = X_train.mean(axis=0), X_train.std(axis=0)
X_train, X_test = (X_train - mean) / spread, (X_test - mean) / spread

# %% [markdown]
r"""
## Logistic regression from scratch

Our model gives each feature a *weight*, adds an *intercept* $b$, and sums:

$$z = w_1 x_1 + w_2 x_2 + b = w \cdot x + b$$

A large $z$ should mean "surely class 1", and a very negative one "surely class 0". The **sigmoid**
squeezes $z$ into a probability between 0 and 1:

$$p = \sigma(z) = \frac{1}{1 + e^{-z}}$$
"""


# %%
def sigmoid(z):
    return 1 / (1 + np.exp(-z))


print(sigmoid(np.array([-4, -1, 0, 1, 4])).round(2))

# %% [markdown]
r"""
At $z = 0$ the model is undecided. To find good weights we need to say how bad the present ones are.
The **log loss** of a point is $-\ln$ (the [natural logarithm](primer.ipynb)) of
the probability that the model gave to its true class:

$$\text{loss} = -\ln p \;\text{ if } y = 1$$

$$\text{loss} = -\ln (1 - p) \;\text{ if } y = 0$$

That is near 0 for a confident right answer, and huge for a confident wrong one. Its slope, or
[gradient](primer.ipynb), is simply the error $p - y$, times the feature:

$$\frac{\partial\,\text{loss}}{\partial w} = (p - y)\,x$$

$$\frac{\partial\,\text{loss}}{\partial b} = p - y$$

To lower the loss, take a small step against the slope. That is **gradient descent**. Here is one
step, averaged over some points, with `rate` as its size. NumPy's `@` multiplies and adds up, so `X @ w`
is $w \cdot x$ for every row of `X` at once.
"""


# %%
def step(w, b, X, y, rate):
    error = sigmoid(X @ w + b) - y
    return w - rate * (error @ X) / len(y), b - rate * error.mean()


# %% [markdown]
"""
Now repeat it. Each step looks at a *mini-batch* of 50 points, which is cheaper than looking at
them all. One pass through the shuffled training set is an *epoch*. The rate starts at 0.2 and
shrinks by 5% each epoch: the steps are long at first, and short near the end.
"""

# %%
rng = np.random.default_rng(0)
w, b = np.zeros(2), 0.0
for epoch in range(200):
    for batch in rng.permutation(len(y_train)).reshape(-1, 50):
        w, b = step(w, b, X_train[batch], y_train[batch], rate=0.2 * 0.95**epoch)

predicted = sigmoid(X_test @ w + b) >= 0.5
print(f"weights {w.round(2)}, intercept {b:.2f}, test accuracy {np.mean(predicted == y_test):.3f}")

# %% [markdown]
r"""
That is a whole machine-learning model, and it is about as accurate as any can be. Its accuracy is not exactly 0.983, because we measured it on a sample of only 250 points. Another 250 points would give a slightly different number. That difference between a sample's result and the true value is called **sampling error**.

Now for the map. `GradientDescentLogistic` is the loop that we just wrote, and `decision_regions` finds its answer all over the grid. It says
"class 1" when $p \ge 0.5$, which is when $z \ge 0$, so the colours should change on the line $w \cdot x + b = 0$.

Nothing forces us to cut at 0.5, though. Demanding $p \ge 0.95$ means demanding
$z \ge \ln(0.95 / 0.05)$, so we draw that line as well.
"""

# %% alt="The two predicted regions meet exactly on the line p = 0.5. The line p = 0.95 is parallel to it, and runs through the cloud of class 1."
from lessonlib.models import GradientDescentLogistic, decision_regions

model = GradientDescentLogistic(random_state=0).fit(X_train, y_train)
ax = plots.decision_boundary(decision_regions(model, X_train), X_train, y_train)
(w1, w2), b = model.coef_[0], model.intercept_[0]
for threshold, dashes in [(0.5, "-"), (0.95, "--")]:
    z = np.log(threshold / (1 - threshold))
    ax.axline((0, (z - b) / w2), slope=-w1 / w2, c="black", ls=dashes, label=f"p = {threshold}")
ax.set(title="A higher threshold slides the line")
_ = ax.legend(loc="upper left", bbox_to_anchor=(1, 1))

# %% [markdown]
"""
The solid line lies just where the colours meet. The dashed one is parallel to it, deeper into class
1: with that **threshold** we would wrongly flag hardly any blue points, and miss more orange ones.
Much of this course is about that choice.

## Each kind of model draws its own kind of boundary

A straight line suited the clouds. It won't suit two interlocking moons. We train on only 200 points,
keep 800 unseen, and write a helper that fits some models and draws their maps.
"""

# %%
from sklearn.datasets import make_moons

X, y = make_moons(1000, noise=0.3, random_state=0)
X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=200, random_state=0)


def draw_maps(models, X_unseen=X_test, y_unseen=y_test):
    for ax, (name, model) in zip(plots.side_by_side(len(models)), models.items()):
        model.fit(X_train, y_train)
        plots.decision_boundary(decision_regions(model, X_train), X_train, y_train, ax=ax)
        training, unseen = model.score(X_train, y_train), model.score(X_unseen, y_unseen)
        ax.set(title=f"{name}\ntraining {training:.2f}, unseen {unseen:.2f}")


# %% panels=3 alt="Three maps of two interlocking moons. Logistic regression draws a line, and scores 0.83 on unseen points. Nearest neighbours follows the moons, and scores 0.91. The tree draws steps, and scores 0.89."
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

draw_maps(
    {
        "Logistic regression": LogisticRegression(),
        "15 nearest neighbours": KNeighborsClassifier(15),
        "Decision tree": DecisionTreeClassifier(max_depth=4, random_state=0),
    }
)

# %% [markdown]
"""
- *Logistic regression* on these two features can only draw a line, so it cuts off the tip of each moon.
- *Nearest neighbours* lets the 15 closest training points vote. Given enough points, it can
  follow almost any shape, with a slightly ragged edge.
- A *decision tree* asks about one feature at a time ("is feature 2 above 0.3?"), so its boundary
  is made of steps parallel to the axes.

## A tempting mistake: "the best fit is the best model"

Now we return to your opening guess, with a new set of moons. Three models differ only in how many
neighbours vote. A setting like that, which you choose and the model doesn't learn, is a **hyperparameter**.

We want the best of the three. But when we choose a model by its score, we learn from the points that gave that score. The model with the highest score is likely to be one whose sampling error happened to be in its favour, so its score tends to be too high. This is called **selection bias**.

So we split the points three ways. We fit the models on a training set. We choose among them on a **validation set**. Then we use the test set once, to report on the model that we chose.
"""

# %% alt="One bar of rows, in three parts. The training set fits the models, the validation set chooses one, and the test set reports on it."
training, validation, test = np.split(np.arange(100), [60, 80])
ax = plots.splits({"a usual split": (training, validation, test)})
_ = ax.set(title="Fit on the first part, choose on the second, and report on the third")

# %% [markdown]
"""
A split of 60%, 20% and 20% is usual. Our points are simulated, so we can have as many as we like. We train on 200, and use 2,000 for each of the other two sets, which makes their sampling error small.
"""

# %% panels=3 alt="Three maps of two moons. With 160 voters the boundary is nearly straight. With 25 it follows the moons, and does best on unseen points. With 1 it bends round single points: perfect in training, but only 0.87 on unseen points."
X, y = make_moons(4200, noise=0.3, random_state=1)
X_train, X_rest, y_train, y_rest = train_test_split(X, y, train_size=200, random_state=0)
X_val, X_test, y_val, y_test = train_test_split(X_rest, y_rest, test_size=0.5, random_state=0)

voters = {k: KNeighborsClassifier(k) for k in (160, 25, 1)}
draw_maps({f"Nearest {k}": model for k, model in voters.items()}, X_val, y_val)
for k, model in voters.items():
    training, validation = model.score(X_train, y_train), model.score(X_val, y_val)
    print(f"{k:>3} voting: training {training:.2f}, validation {validation:.2f}")
print(f"25 voting, on the test set: {voters[25].score(X_test, y_test):.2f}")

# %% [markdown]
"""
With 160 voters the boundary can't bend enough to follow the moons, so the model does poorly on both sets. It
**underfits**.

With one voter, the model is perfect on the training points. The map shows how: the boundary bends round each point that lies among the other class. New points that land in those small regions mostly belong to the other class, so this model does worse on the validation set than the middle one. It **overfits**. We choose the
middle model, and report the last line of the output.

A training score far above the validation score is a reason to *try* a simpler model. It doesn't show that the simpler model will be better. Some very good models are perfect on their training set, as the optional section on random forests shows. So **choose by the validation score, and not by the size of the gap**.

If a model does overfit, the usual remedies are more data, a simpler model, stopping the training early, or **regularisation**, which is a penalty on complexity.

*This is the end of the first sitting. When you come back, click the next cell of code, and choose **Run → Run All Above Selected Cell**.* <!-- site: *This is the end of the first sitting.* -->

## Explore

1. On the moons, take the decision tree from the simplest to the most complex. Where does validation
   accuracy stop improving, and what does training accuracy do after that?
2. Switch to the rings. At which step does logistic regression suddenly become good, and why there?
   (The slider gives it squares and higher powers of the features.)
3. On the two clusters, can any model do clearly better than the straight line?
"""

# %%
from lessonlib.widgets import BoundaryExplorer

explorer = BoundaryExplorer()
explorer

# %% [markdown]
"""
<details><summary>Answers</summary>

1. At a depth of 2, where it is 0.89. Training accuracy goes on up to 1, while validation accuracy slips to 0.86.
2. At degree 2. A circle is $x_1^2 + x_2^2 = r^2$, so the model needs the squares.
3. No. The line is already the best rule for these clouds, and a small lead over it is only sampling error.

</details>

## Exercises

*Back after a break? Click the exercise that you had reached, and choose **Run → Run All Above Selected Cell**.*

**1. By hand.** A model has weights $w = (2, -1)$ and intercept $b = -1$. What probability of class 1
does it give to the point (1.5, 1)? And at what $x_1$ does its boundary cross the horizontal axis,
where $x_2 = 0$?
"""

# %%
answer = {"probability": ..., "crossing": ...}
lesson01.by_hand.check(answer)

# %% [markdown]
"""
**2. Make the decision.** Return, for each row of `X`, whether its probability is at least
`threshold`. The arguments are NumPy arrays and numbers, and you can use our `sigmoid`.
"""


# %%
def flag(X, w, b, threshold):
    return ...


lesson01.flag.check(flag)

# %% [markdown]
"""
**3. Measure the loss.** Our loop used the gradient of the log loss, but never the loss itself. Return
its mean, for an array of labels `y` (0 or 1) and an array of probabilities `p` of class 1.
"""


# %%
def mean_log_loss(y, p):
    return ...


lesson01.mean_log_loss.check(mean_log_loss)

# %% [markdown]
"""
**4. Choose a model.** A snail's shell grows rings as it ages. You want to tell from two measurements
whether a snail has 10 rings or more. Would you let 1, 50 or 2000 neighbours vote? And what accuracy should
you report for that model? Give each of the three sets its proper job.
"""

# %%
snails = datasets.abalone()
sizes = ["shell_weight", "shucked_weight"]  # fit on training[sizes] and training.rings >= 10
rest, test = train_test_split(snails, test_size=1000, random_state=2)
training, validation = train_test_split(rest, test_size=1000, random_state=2)

answer = {"neighbours": ..., "accuracy": ...}
lesson01.choose_then_test.check(answer)

# %% [markdown]
"""
## Check your understanding
"""

# %%
lesson01.quiz()

# %% [markdown]
"""
## What to take away

- A decision boundary is what appears when you ask a model about every point.
- The kind of model decides which shapes are possible: lines, steps or curves.
- Moving the threshold moves the boundary, with no refitting.
- Where classes overlap, islands around single points are a sign of overfitting.
- Fit on a training set, choose on a validation set, and report on a test set.

Our model was only two weights and an intercept, and it is tempting to read them as how much each feature matters.

**Next:** [02 · Coefficients are not importance](02_coefficients_are_not_importance.ipynb) ·
[Glossary](glossary.ipynb)

**Further reading**

- scikit-learn's [classifier comparison](https://scikit-learn.org/1.6/auto_examples/classification/plot_classifier_comparison.html) draws the boundaries of ten classifiers.
- The scikit-learn MOOC has a [module on overfitting and underfitting](https://inria.github.io/scikit-learn-mooc/overfit/overfit_module_intro.html).
"""

# %% [markdown]
"""
## Optional: a random forest with a large gap

A **random forest** is many decision trees that vote. Here we compare one with three other models, on real data. The task is to find the wines that tasters graded 7 or more, from a chemical analysis.
"""

# %%
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

wines = datasets.wine_quality().drop_duplicates()
chemistry, good = wines.loc[:, "fixed_acidity":"alcohol"], wines.quality >= 7
X_train, X_val, y_train, y_val = train_test_split(chemistry, good, random_state=0)
candidates = {
    "logistic regression": make_pipeline(StandardScaler(), LogisticRegression()),
    "tree of depth 4": DecisionTreeClassifier(max_depth=4, random_state=0),
    "forest of depth 4": RandomForestClassifier(max_depth=4, random_state=0),
    "forest with no limit": RandomForestClassifier(random_state=0),
}

# %%
for name, model in candidates.items():
    training = model.fit(X_train, y_train).score(X_train, y_train)
    print(f"{name:>20}: training {training:.2f}, validation {model.score(X_val, y_val):.2f}")

# %% [markdown]
"""
The forest with no limit has by far the largest gap, and it also has the best validation score. Limiting its depth closes the gap, but only by lowering the training score. It doesn't make a better model.
"""

# %% [markdown]
"""
## Optional: watch the model learn

`lessonlib` has the same loop as `GradientDescentLogistic`, which also remembers each epoch. To read
its code, run `GradientDescentLogistic.fit??` in a notebook. With our settings it has almost finished after one epoch,
so to watch it learn we give it a bad start and tiny steps.
"""

# %% panels=2 alt="First: training and test accuracy climb together from near 0, and level off within twenty epochs. Second: the log loss is still falling at the last epoch."
X, y = datasets.two_clusters(500, random_state=0)
X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=0)
X_train, X_test = (X_train - mean) / spread, (X_test - mean) / spread

slowly = dict(start_scale=2, learning_rate=0.01, decay=1, epochs=60, random_state=2)
learner = GradientDescentLogistic(**slowly).fit(X_train, y_train)
test_accuracy = [np.mean(labels == y_test) for labels in learner.staged_predict(X_test)]

left, right = plots.side_by_side(2)
left.plot(learner.history_.accuracy, color="black", label="training")
left.plot(test_accuracy, "--", color="seagreen", label="test")
left.set(xlabel="Epoch", ylabel="Accuracy", title="Accuracy climbs, then levels off")
left.legend()
right.plot(learner.history_.loss, color="black")
_ = right.set(xlabel="Epoch", ylabel="Log loss in training", title="The loss goes on falling")

# %% [markdown]
"""
It starts out wrong about nearly every point, and within twenty epochs it has turned its line round.
Test accuracy stays close to training accuracy, so the model generalises. The loss goes on falling
after that, as the model grows surer of answers that it already had right.
"""

# %% [markdown]
"""
## Optional: the map in plain scikit-learn

At work you may have nothing but scikit-learn and Matplotlib, so here is the whole method in those.
Make a grid with `meshgrid`, flatten it into rows for `predict`, fold the answers back into a grid,
and let `contourf` colour it.
"""

# %% alt="The map drawn with Matplotlib alone. Nearly the same straight line parts the two clouds."
import matplotlib.pyplot as plt

theirs = LogisticRegression().fit(X_train, y_train)
x1, x2 = np.meshgrid(np.linspace(-3, 3, 300), np.linspace(-3, 3, 300))
answers = theirs.predict(np.column_stack([x1.ravel(), x2.ravel()])).reshape(x1.shape)

plt.contourf(x1, x2, answers, levels=[-0.5, 0.5, 1.5], colors=["C0", "C1"], alpha=0.25)
for label, shape in [(0, "o"), (1, "^")]:
    plt.scatter(*X_train[y_train == label].T, marker=shape, s=12, label=f"class {label}")
plt.legend()
_ = plt.gca().set(xlabel="feature 1", ylabel="feature 2", title="Nearly the same line")

# %% [markdown]
"""
That works for any model with a `predict` method and two features, and scikit-learn packs it into one
call, `DecisionBoundaryDisplay.from_estimator`. With three features the boundary is a surface, and with
more it can't be seen whole. You can still draw a *slice*, by varying two features and holding the
rest fixed, but a slice taken elsewhere may look quite different.
"""

# %% [markdown]
"""
## Optional: neural networks and support vector machines

A **neural network** is built from *units*, each much like a small logistic regression. A *hidden layer*
is a row of them, each drawing a soft line of its own, and one last unit blends their answers. With no
hidden layer, only that last unit is left, and the network *is* logistic regression.
"""

# %% panels=2 alt="Two maps of the moons. With no hidden layer the boundary is a line, and scores 0.84 on unseen points. With ten hidden units it is a smooth curve, and scores 0.91."
from sklearn.neural_network import MLPClassifier

X, y = make_moons(1000, noise=0.3, random_state=0)
X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=200, random_state=0)
settings = dict(activation="tanh", solver="lbfgs", alpha=0.1, max_iter=2000, random_state=0)
draw_maps(
    {
        "No hidden layer: a line": MLPClassifier((), **settings),
        "Ten hidden units: a curve": MLPClassifier((10,), **settings),
    }
)

# %% [markdown]
"""
With enough units, one hidden layer can come as close as you like to any continuous function on a
closed and bounded region. This is called *universal approximation*. It says that suitable weights
exist, and not that training will find them.

The explorer also has one more kind of model. A **support vector machine** (SVM) looks for the
boundary with the widest empty strip around it, the *margin*, and pays a penalty for each point that it lets into that strip. The points on the strip's edge or on the wrong side of that edge, its *support vectors*, alone
decide where the boundary goes.
"""

# %% [markdown]
"""
## Optional: does nearest neighbours draw arcs?

Nearest neighbours works by distance, and the points at a given distance form a circle. So its
boundary should be made of little arcs. Let's take just eight points, so that the pieces are large.
"""

# %% alt="A nearest-neighbour map of eight points. The boundary zigzags, and every piece of it is straight."
points, labels = X_train[:8], y_train[:8]
nearest = KNeighborsClassifier(1).fit(points, labels)
ax = plots.decision_boundary(decision_regions(nearest, points), points, labels)
_ = ax.set(title="Every piece of the boundary is straight", aspect="equal")

# %% [markdown]
r"""
The map has no arcs. The boundary isn't at a given distance from one point. It is where two
points $a$ and $c$ are *equally* far. Writing distance as a [norm](primer.ipynb), in
$\|x - a\|^2 = \|x - c\|^2$ the $x^2$ terms cancel. What
is left is a straight line, midway between the two. With ordinary (Euclidean) distance, a boundary
that looks curved is many short straight pieces.
"""

# %% [markdown]
"""
## Optional: more than two classes

Nothing about the map depends on there being two colours. With three classes, logistic regression
works out a $z$ for each and picks the largest.
"""

# %% alt="Three species of iris, in three regions with straight borders. Setosa stands apart, while versicolor and virginica mingle."
flowers = datasets.iris()
sepals = flowers[["sepal_length", "sepal_width"]]
three_way = LogisticRegression().fit(sepals, flowers.species)
ax = plots.decision_boundary(decision_regions(three_way, sepals), sepals, flowers.species)
_ = ax.set(title="Three species of iris, three straight borders")

# %% [markdown]
"""
These are real flowers. Setosa has a region to itself, while the other two species mingle along their
border. A map shows *which* classes a model will confuse, and lesson 03 will count them.

*Data: irises from Fisher (1936). Abalone by Nash, Sellers, Talbot, Cawthorn and Ford (1994), and wines by Cortez, Cerdeira, Almeida, Matos and Reis (2009), from the UCI Machine Learning Repository, CC BY 4.0.*
"""

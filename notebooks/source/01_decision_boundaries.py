# %% [markdown]
"""
# 01 · Decision boundaries

Before we judge a classifier, we should see one. **What does a fitted model actually do with a new
point?** With only two features we can draw the whole answer as a map. In this lesson you will build
a classifier from nothing, draw its map, and learn to read the maps of others, including the one
that means trouble.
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
boundary**: the place where the model changes its mind. Every map in this lesson is made this way,
on a grid of 1000 × 1000 points that reaches a little beyond the data.

## Some data to learn from

We made that rule up. A model has to find its rule in examples, so here are two clouds of 500 points,
centred on (−3, −3) and (3, 3), each with a standard deviation of 2.
"""

# %%
X, y = datasets.two_clusters(500, random_state=0)
_ = plots.labelled_points(X, y).set(title="The two classes overlap a little")

# %% [markdown]
"""
A few points have strayed into the other cloud, and no rule can get those right. Since we made the
data, we know how many. The best boundary runs midway between the centres, and a point is lost when
it strays that far.
"""

# %%
from scipy.stats import norm

distance_to_midway = np.hypot(3, 3)
stays_on_its_side = norm.cdf(distance_to_midway, scale=2)  # the share of a bell curve below it
print(f"best possible accuracy: {stays_on_its_side:.3f}")

# %% [markdown]
"""
**Accuracy** is the share of points that a model gets right, and we want to know it for points that
the model has never seen. So we put a quarter of them aside as a **test set**.

Then we **standardise**: shift and scale each feature to have mean 0 and standard deviation 1, which
helps the learning along. The order matters. The mean and the spread come from the training points
only, or the test set would have had a hand in building the model. (`stratify=y` keeps the same mix of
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

Our model gives each feature a **weight**, adds an **intercept** $b$, and sums:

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
The **log loss** of a point is $-\ln$ of the probability that the model gave to its true class:

$$\text{loss} = -\ln p \;\text{ if } y = 1, \qquad \text{loss} = -\ln (1 - p) \;\text{ if } y = 0$$

That is near 0 for a confident right answer, and huge for a confident wrong one. Its slope, or
**gradient**, comes out remarkably simple. It is the error $p - y$, times the feature:

$$\frac{\partial\,\text{loss}}{\partial w} = (p - y)\,x, \qquad \frac{\partial\,\text{loss}}{\partial b} = p - y$$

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
Now repeat it. Each step looks at a **mini-batch** of 50 points, which is cheaper than looking at
them all. One pass through the shuffled training set is an **epoch**. The rate starts at 0.2 and
shrinks by 5% each epoch: long strides at first, then short ones to settle.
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
"""
That is a whole machine-learning model, and it is about as accurate as any can be. (On only 250 test
points, luck can put it a little above or below 0.983.)

`lessonlib` has the same loop as `GradientDescentLogistic`, which also remembers each epoch. To read
its code, run `GradientDescentLogistic.fit??` in a new cell.
"""

# %%
from lessonlib.models import GradientDescentLogistic, decision_regions

recipe = dict(learning_rate=0.2, decay=0.95, batch_size=50, epochs=200)
model = GradientDescentLogistic(**recipe, random_state=0).fit(X_train, y_train)
test_accuracy = [np.mean(labels == y_test) for labels in model.staged_predict(X_test)]

# %%
left, right = plots.side_by_side(2)
left.plot(model.history_.accuracy, color="black", label="training")
left.plot(test_accuracy, "--", color="seagreen", label="test")
left.axhline(0.983, linestyle=":", color="grey", label="best possible in the long run")
left.set(xlabel="Epoch", ylabel="Accuracy", ylim=(0.9, 1), title="Accurate after one epoch")
left.legend()
right.plot(model.history_.loss, color="black")
_ = right.set(xlabel="Epoch", ylabel="Log loss in training", title="More confident after fifty")

# %% [markdown]
r"""
This problem is so easy that one epoch, 15 steps, finds a good line. Training and test accuracy stay
close together, so what the model learnt carries over to new points. The loss goes on falling for a
while, as the model grows surer of answers that it already had right.

Now for its map. `decision_regions` finds the model's answer all over the grid. The model says
"class 1" when $p \ge 0.5$, which is when $z \ge 0$, so the colours should change exactly on the line
$w \cdot x + b = 0$. We draw that line on top to check.

Nothing forces us to cut at 0.5, though. Demanding $p \ge 0.95$ means demanding
$z \ge \ln(0.95 / 0.05)$, so we draw that line as well.
"""

# %%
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

At work you will use scikit-learn's version. It gets to its weights by another route, so let's see
how much of the map the two agree on.
"""

# %%
from sklearn.linear_model import LogisticRegression

theirs = LogisticRegression().fit(X_train, y_train)
agree = decision_regions(theirs, X_train).labels == decision_regions(model, X_train).labels
print(f"same answer on {agree.mean():.0%} of the plane")

# %% [markdown]
"""
## Each kind of model has its own handwriting

A straight line suited the clouds. It won't suit two interlocking moons. We keep only 200 points for
training and 800 for testing, and write a helper that fits some models and draws their maps.
"""

# %%
from sklearn.datasets import make_moons

X, y = make_moons(1000, noise=0.3, random_state=0)
X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=200, random_state=0)


def draw_maps(models):
    for ax, (name, model) in zip(plots.side_by_side(len(models)), models.items()):
        model.fit(X_train, y_train)
        plots.decision_boundary(decision_regions(model, X_train), X_train, y_train, ax=ax)
        training, test = model.score(X_train, y_train), model.score(X_test, y_test)
        ax.set(title=f"{name}\ntraining {training:.2f}, test {test:.2f}")


# %%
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
- **Logistic regression** can only draw a line, so it cuts off the tip of each moon.
- **Nearest neighbours** lets the 15 closest training points vote. It follows any shape, with a
  slightly ragged edge.
- A **decision tree** asks about one feature at a time ("is feature 2 above 0.3?"), so its boundary
  is made of steps parallel to the axes.

A **neural network** is built from *units*, each much like a small logistic regression. A *hidden layer*
is a row of them, each drawing a soft line of its own, and one last unit blends their answers. With no
hidden layer, only that last unit is left, and the network *is* logistic regression.
"""

# %%
from sklearn.neural_network import MLPClassifier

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
bounded region. This is called **universal approximation**. It says that suitable weights exist. It
doesn't say that training will find them, or that 200 points are enough to pin them down.

A network is trained to minimise its loss on the training points. A **support vector machine** (SVM)
has another aim. Of all the lines that separate the classes, it takes the one with the widest empty
strip around it, the **margin**. That is easiest to see on two clouds that don't touch.
"""

# %%
from sklearn.datasets import make_blobs
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.svm import SVC

points, labels = make_blobs(40, centers=[(-2, -2), (2, 2)], random_state=0)
svm = SVC(kernel="linear", C=1000).fit(points, labels)
ax = plots.decision_boundary(decision_regions(svm, points), points, labels)
margin = dict(plot_method="contour", levels=[-1, 0, 1], colors="k", linestyles=["--", "-", "--"])
DecisionBoundaryDisplay.from_estimator(svm, points, eps=0.5, ax=ax, **margin)
ax.scatter(*svm.support_vectors_.T, s=160, facecolors="none", edgecolors="black")
_ = ax.set(title="The ringed points hold the margin in place", aspect="equal")

# %% [markdown]
"""
The ringed points on the dashed edges are the **support vectors**. They alone decide the line: you
could delete any other point and get the same one. Where classes overlap, an SVM lets some points
into the margin at a price. It can be made to draw curves too, as it does in the explorer below.

## A tempting mistake: "nearest neighbours draws arcs"

Nearest neighbours works by distance, and the points at a given distance form a circle. So its
boundary should be made of little arcs. Let's take just eight points, so that the pieces are large.
"""

# %%
points, labels = X_train[:8], y_train[:8]
nearest = KNeighborsClassifier(1).fit(points, labels)
ax = plots.decision_boundary(decision_regions(nearest, points), points, labels)
_ = ax.set(title="Every piece of the boundary is straight", aspect="equal")

# %% [markdown]
r"""
There is not an arc in sight. The boundary isn't at a given distance from one point. It is where two
points $a$ and $c$ are *equally* far, and in $\|x - a\|^2 = \|x - c\|^2$ the $x^2$ terms cancel. What
is left is a straight line, midway between the two. With ordinary (Euclidean) distance, a boundary
that looks curved is many short straight pieces.

## The map that means trouble

Now back to your opening guess. We give the same 200 points to three models that differ only in how
many neighbours vote.
"""

# %%
voters = {k: KNeighborsClassifier(k) for k in (150, 15, 1)}
draw_maps({f"Nearest {k}": model for k, model in voters.items()})

for k, model in voters.items():
    training, test = model.score(X_train, y_train), model.score(X_test, y_test)
    print(f"{k:>3} voting: training accuracy {training:.3f}, test accuracy {test:.3f}")

# %% [markdown]
"""
On the left the model is too stiff to follow the moons, and does poorly on both sets. It
**underfits**.

On the right, it is perfect on the training points. Look at how: it has sent out a finger or built an
island for each stray point. New points that land there mostly belong to the other class, so on the
test set it loses to the middle model. It **overfits**. This is why, from here on, we judge a model
only on cases that it was not fitted to.

## More than two classes

Nothing about the map depends on there being two colours. With three classes, logistic regression
works out a $z$ for each and picks the largest.
"""

# %%
flowers = datasets.iris()
sepals = flowers[["sepal_length", "sepal_width"]]
three_way = LogisticRegression().fit(sepals, flowers.species)
ax = plots.decision_boundary(decision_regions(three_way, sepals), sepals, flowers.species)
_ = ax.set(title="Three species of iris, three straight borders")

# %% [markdown]
"""
These are real flowers. Setosa has a region to itself, while the other two species mingle along their
border. A map shows *which* classes a model will confuse, and lesson 03 will count them.

## Explore

1. On the moons, take the decision tree from the simplest to the most complex. Where does test
   accuracy stop improving, and what does training accuracy do after that?
2. Switch to the rings. How complex does logistic regression have to be before it beats a coin? (The
   slider gives it squares and higher powers of the features.)
3. On the two clusters, can any model do clearly better than the straight line?
"""

# %%
from lessonlib.widgets import BoundaryExplorer

explorer = BoundaryExplorer()
explorer

# %% [markdown]
"""
## Exercises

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
whether a snail has 10 rings or more. Would you let 1, 50 or 2000 neighbours vote? What accuracy does
that model get on unseen snails?
"""

# %%
snails = datasets.abalone()
sizes, older = snails[["shell_weight", "shucked_weight"]], snails.rings >= 10
seen, unseen, older_seen, older_unseen = train_test_split(sizes, older, random_state=0)

answer = {"neighbours": ..., "accuracy": ...}
lesson01.choose_a_model.check(answer)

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
- Islands around single points mean overfitting. Only unseen cases can tell you how good a model is.

Our model came down to two weights, and it is tempting to read them as how much each feature matters.

**Next:** [02 · Coefficients are not importance](02_coefficients_are_not_importance.ipynb) ·
[Glossary](glossary.ipynb)
"""

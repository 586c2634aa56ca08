# %% [markdown]
"""
# 13 · Judging labels and judges

**"The new prompt got a point or two more. Shall we use it?"**

Ask a large language model (**LLM**) to classify something, and you usually get words back, with no score. So there is no threshold and no curve. But the four counts are
still there, and so is sampling error. In this lesson we compare two prompts, deal with a model that won't answer, and then check the grading itself.

*The core takes about 55 minutes in two sittings, and the optional sections at the end about 10 more. It builds on lessons [04](04_f_scores.ipynb) and [09](09_uncertainty_and_comparing_models.ipynb).*

*Opened this notebook on its own, as on Colab? First run `%pip install PATH`, where PATH is the course's folder or its `.whl` file.*
"""

# %%
import numpy as np
import pandas as pd

from lessonlib import Confusion, datasets, plots, rate_interval
from lessonlib.exercises import lesson13

lesson13.prediction()

# %% [markdown]
"""
## From replies to labels

We asked two small language models, Flan-T5 Small and SmolLM2-360M, whether each of 1,000 sentences from film reviews was positive or negative. Here are four of the sentences. Each has the label of the whole review that it was taken from.

| Row | Sentence | Label |
|:--|:--|:--|
| 460 | `if you sometimes like to go to the movies to have fun, wasabi is a good place to start.` | positive |
| 445 | `though everything might be literate and smart, it never took off and always seemed static.` | positive |
| 859 | `i didn't laugh. i didn't smile. i survived.` | negative |
| 26 | `a punch line without a premise, a joke built entirely from musty memories of half-dimensional characters.` | negative |

Our table holds the starts of the models' real replies. Each column is one model with one prompt, and `label` is the ground truth.

| Column ends in | The prompt asks |
|:--|:--|
| `one_word`, our old prompt | What is the sentiment of this review? Answer with one word. |
| `either_or`, our new prompt | Is this movie review positive or negative? |
| `or_unclear` | Is the review positive, negative or unclear? |
"""

# %%
replies = datasets.sentence_labels()
replies.loc[[460, 445, 859, 26], ["label", "flan_one_word", "smol_one_word", "smol_or_unclear"]]

# %% [markdown]
"""
Both models call the second sentence negative, and so might you. Its label comes from the rest of the review. We will come back to that.

To a computer, "Negative" isn't "negative". We need a rule that turns a reply into a label, and that rule is part of the classifier: decide on it before you compare anything. Ours takes the first
of the two words that it finds. We start with Flan-T5, under the old prompt and the new.
"""


# %%
def to_label(reply):
    return reply.str.lower().str.extract("(positive|negative)")[0].fillna("no answer")


truth, old, new = replies.label, to_label(replies.flan_one_word), to_label(replies.flan_either_or)
for name, said in [("old prompt", old), ("new prompt", new)]:
    counts = Confusion.from_predictions(truth, said, pos_label="positive")
    print(f"{name}: accuracy {rate_interval(counts, 'accuracy')}")
print(f"always saying negative: {(truth == 'negative').mean():.3f}")

# %% [markdown]
"""
## McNemar's test, by hand

The new prompt is 1.3 points ahead. The intervals overlap, but we know from lesson 09 that this doesn't answer the question, because both prompts were tested on the same sentences. So let's
compare them sentence by sentence.
"""

# %%
pd.crosstab(old == truth, new == truth, rownames=["old is right"], colnames=["new is right"])

# %% [markdown]
"""
Where both are right, or both wrong, a sentence says nothing about which is better. That leaves 43: the new prompt wins 28 of them, and the old one 15.

If the prompts were equally good, each of the 43 would be the toss of a fair coin. How often do 43 tosses split as unevenly as 28 to 15, one way or the other? That is
**McNemar's test**. Of the $2^{43}$ ways for the coins to fall, `comb(43, k)` give exactly $k$ heads.
"""

# %%
from math import comb

from scipy.stats import binomtest

from lessonlib import compare_predictions

one_way = sum(comb(43, k) for k in range(15 + 1)) / 2**43  # 15 heads or fewer
print(f"by hand: p = {2 * one_way:.3f}; by SciPy: p = {binomtest(28, 43).pvalue:.3f}")
compare_predictions(truth, new, old)

# %% [markdown]
"""
Fair coins give such an uneven result about one time in fifteen. The interval says more: the new prompt may be nearly three points better, or no better at all. It is unlikely to be much worse, so if switching costs
nothing, switch. But don't announce an improvement. And if this was the best of many prompts, part of its lead is selection bias, so test it on fresh sentences ([lesson 11](11_splits_and_leaks.ipynb)).

The test needs independent cases. Five questions about one document, or five replies to one question, are not independent: they are a cluster ([lesson 12](12_rows_that_are_not_a_simple_sample.ipynb)).

## A tempting mistake: leaving out the refusals

Now for the other model. One of its prompts allows the reply "unclear". Declining to answer is called refusal, or **abstention**. Such a reply is neither label, so it seems only fair to leave it out.
"""

# %%
table = {}
for prompt in ["smol_one_word", "smol_or_unclear"]:
    said = to_label(replies[prompt])
    answered, right = said != "no answer", said == truth
    table[prompt] = [right[answered].mean(), answered.mean(), right.mean()]
pd.DataFrame(table, index=["right, of those answered", "answered", "right, of all"]).T.round(3)

# %% [markdown]
"""
The first column says that allowing "unclear" gains six points. The last column says that it loses thirty-three. So the verdict depends on what we do with the refusals.

The first column can't decide the matter, because its two figures come from different sets of sentences. The second prompt was scored only on those that it chose to answer. Before we trust the last column, let's see which sentences were refused.
"""

# %%
said = to_label(replies.smol_or_unclear)
print(f"unclear read as negative: {(said.replace('no answer', 'negative') == truth).mean():.3f}")
pd.crosstab(truth, said, colnames=["said"])

# %% [markdown]
r"""
It never once says "negative"! Its "unclear" mostly *means* negative, and no accuracy would have told us that. If we read "unclear" as negative, this prompt scores 0.81, and is the better one. But we
chose that rule after we had seen the results, so we should confirm it on new sentences.

One set of replies has now scored 0.38, 0.79 and 0.81. So read the replies, and publish your rule.

A refusal isn't always as bad as a mistake: perhaps a person takes over, at a cost. So report the share answered, which is called the *coverage*, beside the accuracy, and compare
models on *all* the cases. For macro F1, give `f1_score` the real classes in `labels=`, or it will count "no answer" as one more class.

## Agreement, and kappa

Often there is no true label, only two raters, and we ask how well they agree. Some agreement happens by chance. Suppose that each rater passes 90% of the answers at random, without reading any. They both pass
0.9 × 0.9 = 0.81 of the answers, and they both fail 0.1 × 0.1 = 0.01. So they agree 82% of the time.

Cohen's **kappa** is the share of the way from that chance level to perfect agreement:

$$\kappa = \frac{\text{agreement} - \text{chance}}{1 - \text{chance}}$$

An agreement of 91% would thus be a kappa of (0.91 − 0.82) / 0.18 = 0.5. Now take a rater who gets 90% of each class right, and compare it with a perfect one. We change only the mix of the classes.
"""

# %%
for P, N in [(500, 500), (900, 100), (980, 20)]:
    c = Confusion(tp=0.9 * P, fn=0.1 * P, fp=0.1 * N, tn=0.9 * N)
    print(f"{P} good answers and {N:>3} poor: agreement {c.accuracy:.2f}, kappa {c.kappa:.2f}")

# %% [markdown]
"""
The same rater gets a high kappa or a low one. Like precision, kappa describes a rater *on one mix of cases*.
Don't compare kappas across data sets, or trust a fixed scale of "good" ones. Give the four counts too.

*This is the end of the first sitting. When you come back, click the next cell of code, and choose **Run → Run All Above Selected Cell**.* <!-- site: *This is the end of the first sitting.* -->

## A judge is a classifier

Labelling by people is slow, so it is common to have a model grade the answers, and to report the share that it passes. This is called **LLM-as-a-judge**. Pretend that each positive sentence is a good answer, and let SmolLM2 be the judge: it passes the ones that it calls positive. We
have true labels for 400 sentences, to check it on. Then comes a new batch, made from the other 600 so as to be mostly positive. What share of it deserves a pass?
"""

# %%
good, passed = truth == "positive", to_label(replies.smol_one_word) == "positive"
labelled = replies.index < 400
batch = ~labelled & (good | (replies.index % 3 == 0))

judge = Confusion.from_predictions(good[labelled], passed[labelled])
print(f"on the labelled sentences: recall {judge.recall:.3f}, FPR {judge.fpr:.3f}")
print(
    f"in the batch: it passes {passed[batch].sum()} of {batch.sum()}, or {passed[batch].mean():.3f}"
)

# %% [markdown]
r"""
This judge is harsh: it hardly ever passes a bad case, but it fails more than half of the good ones. Its pass rate is **biased**, and a bigger batch would only give us a narrower interval around the wrong
number.

The cases that it passes are of two kinds. It passes a share of the good cases, which is its recall. And it passes a share of the bad cases, which is its FPR. So:

$$\text{reported} = \text{true} \times \text{recall} + (1 - \text{true}) \times \text{FPR}$$

The explorer draws that line, starting with a less harsh judge. Remember that the specificity is 1 − FPR.

1. Move the true rate. Where does this judge report too high a rate, and where too low a rate? Find the one rate that it gets right.
2. Set both its recall and its specificity to 0.9. Is a judge that is "90% accurate" unbiased?
3. Make the two add up to 1. What can you learn from the judge now?
"""

# %%
from lessonlib.widgets import JudgeExplorer

explorer = JudgeExplorer()
explorer

# %% [markdown]
r"""
<details><summary>Answers</summary>

1. It reports too much when the true rate is below 0.75, and too little when it is above.
2. Only at a true rate of 0.5. Elsewhere it pulls the rate towards 0.5.
3. Nothing. It reports the same rate whatever the truth.

</details>

As long as the line slopes upwards, we can read it backwards, from the reported rate to the true one. This is Rogan and Gladen's correction (1978), made for surveys with an imperfect medical test:

$$\text{true} = \frac{\text{reported} - \text{FPR}}{\text{recall} - \text{FPR}}$$

All three numbers in the fraction come from samples. `corrected_prevalence` gives an interval that allows for the sampling error of both the batch and the labelled cases.
"""

# %% alt="Two intervals for a pass rate that is truly 0.73. The judge's own is narrow, around 0.30, and far off. The corrected one is wide, from 0.49 to 0.79, and covers the truth."
from lessonlib import corrected_prevalence

k, n = passed[batch].sum(), batch.sum()
as_told = Confusion(tp=k, fn=0, fp=0, tn=n - k)  # the counts, if the judge were never wrong
estimates = {
    "uncorrected": rate_interval(as_told, "prevalence"),
    "corrected": corrected_prevalence(k, n, judge),
}
ax = plots.intervals(estimates, reference=good[batch].mean())
ax.set(
    title="The narrow interval misses, and the wide one covers",
    xlabel="Pass rate (dotted: the truth)",
)
print(f"by hand {(k / n - judge.fpr) / (judge.recall - judge.fpr):.3f}")
print(f"corrected {estimates['corrected']}; the truth is {good[batch].mean():.3f}")

# %% [markdown]
"""
The judge's own figure is far from the truth. The corrected interval contains the truth, but it is wide. That is because we divide by recall − FPR. For this poor judge that is less than a half, so any error in the reported rate is more than doubled. The errors in the recall and the FPR add to it.

The correction takes your labels as true. It also assumes that the judge has **the same recall and FPR on the batch as on the labelled cases**. A new system whose wrong answers are more convincing breaks that, so check the judge
again when the system changes. And with a judge this poor, labelling a hundred random cases from the batch itself would have given a narrower interval.

## Two more reasons to doubt a score

The ground truth can be wrong. This is called **label noise**, and the second of our four sentences may be an example. Label noise limits the score: with 10% of the labels wrong, a perfect model gets 90%. An accuracy that is above that limit, by more than sampling error, suggests that the model shares the labeller's mistakes, or has seen the labels.

It may well have seen them, since LLMs learn from public text, and benchmarks are public text. That is called **contamination**, and it applies here: Flan-T5 was trained on a benchmark made from these sentences. The surest test is one written after the model was trained, or one that was never published.

## Exercises

*Back after a break? Click the exercise that you had reached, and choose **Run → Run All Above Selected Cell**.*

**1. By hand.** On 200 cases, two prompts are both right on 150, and both wrong on 42. Only the new one is right on 7, and only the old one on 1. By how much is the new prompt's accuracy higher, as a share? And what is
McNemar's p-value?
"""

# %%
answer = {"gain": ..., "p_value": ...}
lesson13.by_hand.check(answer)

# %% [markdown]
"""
**2. In scikit-learn.** `truth` and `said` are arrays of labels, which can be any words, and `said` may also hold `"no answer"`. Using `sklearn.metrics`, return the accuracy and the macro F1. A refusal counts as wrong, and is not a class.
"""


# %%
def score_the_replies(truth, said):
    return ..., ...


lesson13.score_the_replies.check(score_the_replies)

# %% [markdown]
"""
**3. Kappa.** A person and a judge grade 100 answers. Both pass 85, and both fail 3. The judge alone passes 7, and the person alone passes 5. How often would they agree by chance, and what is their kappa? Keep three decimals.
"""

# %%
answer = {"chance": ..., "kappa": ...}
lesson13.kappa.check(answer)

# %% [markdown]
"""
**4. Correct a judge.** A judge passes 62% of a system's answers. On a labelled sample of that system's answers, its recall is 0.95 and its specificity is 0.65. Estimate the true pass rate.
"""

# %%
answer = {"true_rate": ...}
lesson13.correct_the_judge.check(answer)

# %% [markdown]
"""
## Check your understanding
"""

# %%
lesson13.quiz()

# %% [markdown]
"""
## What to take away

- Compare two sets of labels on the cases where just one of them is right.
- Keep the refusals in, and say how many there were.
- A judge is a classifier. Measure its recall and FPR, and correct what it reports.
- A score is agreement with the labels, on cases that the model may have seen. Ask where both came from.

Until now, every exercise has told you which method to use. In the last lesson, nobody does. The [review](review.ipynb) set for part three lets you practise that choice first.

**Next:** [14 · The whole job](14_the_whole_job.ipynb) · [Glossary](glossary.ipynb) ·
[Which metric, when](which_metric.ipynb)

**Further reading**

- Bowyer, Aitchison and Ivanova (2025) show that [the usual error bars are too narrow on small benchmarks](https://openreview.net/forum?id=YhZ2PY2nZa).
- scikit-learn's page on [`cohen_kappa_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.cohen_kappa_score.html) gives the formula and its options.
"""

# %% [markdown]
"""
## Optional: two run files, and a gate

At work, each run usually leaves a file of its own, which says whether each case was got right. Let's write two such files, with their rows in different orders.
"""

# %%
import tempfile
from pathlib import Path

folder = Path(tempfile.mkdtemp())
for seed, (run, said) in enumerate([("run_a", old), ("run_b", new)]):
    results = pd.DataFrame({"id": replies.index, "correct": said == truth})
    results = results.sample(frac=1, random_state=seed)
    results.to_json(folder / f"{run}.jsonl", orient="records", lines=True)

# %% [markdown]
"""
The report of [lesson 10](10_your_own_predictions.ipynb) can join them by their `id`. We take the old prompt as the reference, and require that the new one is no more than 2 points worse.
"""

# %%
from lessonlib.reports import Report

Report(
    folder / "run_a.jsonl",
    join=folder / "run_b.jsonl",
    on="id",
    correct=["run_a.correct", "run_b.correct"],
    reference="run_a.correct",
    require_at_least={"accuracy_difference_low": -0.02},
    brief=True,
)

# %% [markdown]
"""
The new prompt has not been shown to be better, but it has been shown to be no worse by that margin, which may be all that you need. The command `lessonlib report` takes the same options, and fails if a requirement is not met, so it can stop a worse prompt from being released.

## Optional: repeated runs, and a judge's preferences

Ask an LLM the same thing twice, and you may get two answers, sometimes even at a temperature of 0. So before you compare two prompts, run one of them twice, and see how many cases change. You can run each case several times and average
its results, which removes some of that noise. But five runs of 200 cases are still 200 cases. Take each case's average as one observation, or pass the case's number as `cluster`.

A judge that compares two answers may favour the one that it is shown first, or last, which is called **position bias**. Show each pair in both orders, and count a win only when the two verdicts agree. It may also favour the longer answer, which is **length bias**,
or the one that its own model wrote. To check, work out its recall and FPR apart for long and for short answers. If they differ, a wordier prompt can raise the pass rate without being any better, and the correction above won't remove that.
"""

# %% [markdown]
"""
## Optional: label noise, measured

Our "true" labels are imperfect too. Each sentence took its label from the verdict of the whole review, and a very favourable review can contain a critical sentence. What do wrong labels do to a score? Let's treat ours as right,
and spoil them in two ways: by flipping one in ten at random, and by letting the old prompt do the labelling. We also add a third model, DistilBERT.
"""

# %%
flip = np.random.default_rng(0).permutation(1000) < 100
spoilt = np.where(flip, ~good, good)
keys = {"true labels": good, "10% flipped": spoilt, "old prompt's labels": old == "positive"}
models = {
    "a perfect model": truth,
    "DistilBERT": to_label(replies.distilbert_sst),
    "new prompt": new,
}

scores = {
    key: {name: ((said == "positive") == labels).mean() for name, said in models.items()}
    for key, labels in keys.items()
}
pd.DataFrame(scores).round(2)

# %% [markdown]
"""
With random mistakes, the perfect model gets only 90%. The gaps between models shrink, but on average their order stays.

Mistakes that a model *shares* are worse. Graded by the same model under another prompt, the new prompt comes top, and beats the perfect model.  So be careful when a model grades its own work, or that of a similar model.
"""

# %% [markdown]
"""
## Optional: contamination, measured

Contamination is leakage, except that you may not be able to see the training set. To measure it, we trained a simple word-counting model ourselves, on 10,162 sentences that include half of our thousand.
"""

# %%
right = pd.DataFrame({"word counts": replies.word_counts == truth, "new prompt": new == truth})
half = replies.seen_by_word_counts.map({True: "half that it saw", False: "half that it didn't"})
right.groupby(half.rename("")).mean().round(2)

# %% [markdown]
"""
On the sentences that it saw, word counting beats every language model in this lesson. On the others it loses to the new prompt. The second column is a control: the
new prompt has no reason to do better on either half, so its small gap shows the size of the sampling error.

And the language models? DistilBERT was tuned on SST-2, a benchmark made from these very sentences, and SST-2 was among Flan-T5's training tasks too. So their scores here can't tell us how they would do on
new reviews, and nothing in the scores shows that.

*Data: sentence polarity by Pang and Lee (2005), CC BY 4.0. The replies are model-labelled, by Flan-T5 Small (Google), SmolLM2-360M-Instruct and DistilBERT (Hugging Face).*
"""

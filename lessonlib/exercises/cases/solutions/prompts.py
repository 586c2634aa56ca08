"""The worked solution to `lesson14.prompts`."""

import pandas as pd
from scipy.stats import norm


def solve(history: pd.DataFrame, incoming: pd.DataFrame) -> tuple:
    # The judge is a classifier, so measure it on the answers that the staff checked. It never sees
    # the prompt, so we pool all 30.
    checked = history.dropna(subset=["judge_pass", "correct"])
    on_right = checked.judge_pass[checked.correct == 1]
    on_wrong = checked.judge_pass[checked.correct == 0]
    recall, fpr = on_right.mean(), on_wrong.mean()

    # Apply Rogan and Gladen's correction to each mark, so that the mean of the marks estimates the
    # true rate. A refusal is not a correct answer, so it stays in, with a mark of 0. We don't use
    # the share of passed answers that are right. That is a precision, which changes with how good
    # a prompt is, so pooling it would pull every prompt towards the average.
    marked = history.assign(mark=((history.judge_pass - fpr) / (recall - fpr)).fillna(0))

    # The best of 30 wins partly by chance. So choose on half of the questions, and test the winner
    # on the other half.
    choosing = marked.question_id % 2 == 0
    best = marked[choosing].groupby("prompt").mark.mean().idxmax()
    test = marked[~choosing & (marked.prompt == best)]
    rate, answered = test.mark.mean(), (test.reply == "answered").mean()

    # There is sampling error in the test questions, in the judge's recall and in its FPR.
    # The more answers are right, the more the recall matters, and the less the FPR does.
    errors = [
        test.mark.sem(),
        on_right.sem() * rate / (recall - fpr),
        on_wrong.sem() * (answered - rate) / (recall - fpr),
    ]
    error = sum(part**2 for part in errors) ** 0.5
    return best, norm.interval(0.95, rate, error)

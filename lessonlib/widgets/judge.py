"""What an imperfect judge reports, against what is true."""

from matplotlib.axes import Axes

from ..common.language import tr
from ..plots import style
from .base import BrowserWidget, OneOf, canvas

RATES = tuple(step / 20 for step in range(21))


class JudgeExplorer(BrowserWidget):
    """The pass rate that a judge reports, for each true pass rate. Lesson 13.

    Attributes
    ----------
    recall, specificity, true_rate : float
        From 0 to 1 in steps of 0.05. Synced both ways.
    """

    recall = OneOf(RATES, 0.9)
    specificity = OneOf(RATES, 0.7)
    true_rate = OneOf(RATES, 0.4)

    def __init__(self) -> None:
        super().__init__(_view="judge", _data={"rates": RATES})

    def _judged(self, true_rate: float) -> float:
        return true_rate * self.recall + (1 - true_rate) * (1 - self.specificity)

    def _picture(self) -> Axes:
        (ax,) = canvas(1, (4.8, 4.4))
        ax.plot([0, 1], [0, 1], "--", color="grey", label=tr("a perfect judge"))
        ax.plot(
            [0, 1], [self._judged(0), self._judged(1)], color=style.PURPLE, label=tr("this judge")
        )
        ax.plot(self.true_rate, self._judged(self.true_rate), "o", color=style.PURPLE)
        ax.set(xlabel=tr("True pass rate"), ylabel=tr("Pass rate that the judge reports"))
        ax.set(
            title=tr(
                "Recall {recall}, specificity {specificity}",
                recall=self.recall,
                specificity=self.specificity,
            )
        )
        ax.legend()
        return ax

    def __repr__(self) -> str:
        return (
            f"<JudgeExplorer with recall {self.recall} and specificity {self.specificity}: a true "
            f"rate of {self.true_rate} is reported as {self._judged(self.true_rate):.3f}>"
        )

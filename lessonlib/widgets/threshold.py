"""Drag a threshold through the scores."""

from collections.abc import Iterable, Sequence
from typing import Any

import traitlets
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .. import plots
from ..common.display import shown
from ..common.errors import InputError
from ..common.language import tr
from ..metrics import inputs
from ..metrics.measures import MEASURES, names, usual_name
from ..metrics.sweep import Sweep, takes_a_sweep
from . import stops
from .base import BrowserWidget, synced
from .stops import RATES

PANELS = ("roc", "pr", "rates", "cost")


class ThresholdExplorer(BrowserWidget):
    """Drag a threshold, and watch the four counts, the rates and the curves' markers move.

    Parameters
    ----------
    sweep : Sweep
    threshold : float, optional
        Where to start: by default 0.5 for probabilities, else where half the positives are found.
    panels : sequence of str
        The charts below the scores: any of "roc", "pr", "rates" and "cost".
    rates : sequence of str
        The measures to show. Any of `Confusion`'s will do, such as "recall" or "lr_positive".
    beta : float, optional
        Show F-beta too, with a control for beta.
    fp_cost, fn_cost : float, optional
        Show the "cost" panel too, starting from these costs.
    same_scale : bool
        Start with both classes' histograms on one scale, which shows how rare a class is.

    Attributes
    ----------
    threshold, beta, fp_cost, fn_cost : float
        Synced both ways: read them after a drag, or set them to move the picture.
    same_scale : bool
        Also synced both ways.

    Examples
    --------
    >>> from lessonlib import Sweep
    >>> from lessonlib.widgets import ThresholdExplorer
    >>> from lessonlib.datasets import ten_cases
    >>> explorer = ThresholdExplorer(Sweep.from_scores(*ten_cases()), panels=[])
    >>> explorer.threshold = 0.7
    >>> explorer
    <ThresholdExplorer at 0.7: Confusion(tp=3, fp=0, fn=3, tn=4)>
    """

    threshold = synced(to_json=stops.to_json, from_json=lambda t, _: float(t))
    beta = synced()
    fp_cost = synced(1.0)
    fn_cost = synced(1.0)
    same_scale = synced(False)
    _start = synced(to_json=stops.to_json)  # where the reset button puts the threshold
    _extra_stop: Any = traitlets.List().tag(sync=True)
    _page_traits = (*BrowserWidget._page_traits, "_extra_stop")

    @takes_a_sweep
    def __init__(
        self,
        sweep: Sweep,
        *,
        threshold: float | None = None,
        panels: Sequence[str] = ("roc", "pr"),
        rates: Sequence[str] = RATES,
        beta: float | None = None,
        fp_cost: float | None = None,
        fn_cost: float | None = None,
        same_scale: bool = False,
    ) -> None:
        self._sweep = sweep
        panels, rates = _chosen(panels, "panels", PANELS), _chosen(rates, "rates", names("counts"))
        # The browser works out the six usual rates. Any other is sent with each threshold.
        self._others = {name: MEASURES[name].label for name in rates if name not in RATES}
        if (fp_cost is None) != (fn_cost is None):
            raise InputError("Only one cost was given. Pass both fp_cost and fn_cost.")
        costs = {} if fp_cost is None else {"fp_cost": fp_cost, "fn_cost": fn_cost}
        if costs and "cost" not in panels:
            panels.append("cost")
        threshold = (
            stops.start(sweep) if threshold is None else inputs.number(threshold, "threshold")
        )
        data = stops.describe(sweep, panels, [threshold], self._others)
        super().__init__(
            _view="threshold",
            _data=data | {"rates": rates, "others": self._others},
            _extra_stop=stops.stop(sweep, threshold, self._others),
            _start=threshold,
            threshold=threshold,
            beta=beta,
            same_scale=same_scale,
            **costs,
        )

    @traitlets.validate("threshold", "beta", "fp_cost", "fn_cost")
    def _check(self, proposal: Any) -> float | None:
        name, value = proposal.trait.name, proposal.value
        if name == "threshold":
            return inputs.number(value, name)
        return None if name == "beta" and value is None else inputs.amount(value, name)

    @traitlets.validate("same_scale")
    def _check_the_scale(self, proposal: Any) -> bool:
        if proposal.value not in (True, False):
            raise InputError(f"same_scale must be True or False, not {proposal.value!r}.")
        return bool(proposal.value)

    @traitlets.observe("threshold")
    def _send_counts(self, _: Any) -> None:
        if all(self.threshold != stop[0] for stop in self._data.get("stops", [])):
            self._extra_stop = stops.stop(self._sweep, self.threshold, self._others)

    def _picture(self) -> Axes:
        sweep, threshold, panels = self._sweep, self.threshold, self._data["panels"]
        layout: Any = [["scores"] * len(panels), panels] if panels else [["scores"]]
        figure = Figure((max(7, 3.6 * len(panels)), 6 if panels else 2.7), layout="constrained")
        ax = figure.subplot_mosaic(layout, height_ratios=[2, 3][: len(layout)])
        if "roc" in ax:
            plots.roc_curve(sweep, threshold=threshold, ax=ax["roc"])
        if "pr" in ax:
            plots.pr_curve(sweep, threshold=threshold, ax=ax["pr"])
        if "rates" in ax:
            curves: dict[str, Any] = {tr("precision"): "precision", tr("recall"): "recall"}
            if self.beta is not None:
                curves[f"F{self.beta:g}"] = lambda counts: counts.fbeta(self.beta)
            plots.threshold_curves(sweep, curves, ax=ax["rates"])
        if "cost" in ax and (self.fp_cost or self.fn_cost):
            plots.cost_curve(sweep, fp_cost=self.fp_cost, fn_cost=self.fn_cost, ax=ax["cost"])
            ax["cost"].set_xlabel(ax["cost"].get_xlabel().replace(", ", ",\n", 1))
        plots.score_distribution(
            sweep, threshold=threshold, same_scale=self.same_scale, ax=ax["scores"]
        )
        return ax["scores"]

    def __repr__(self) -> str:
        areas = {"roc": f", AUC {shown(self._sweep.auc)}"}
        areas["pr"] = f", AP {shown(self._sweep.average_precision)}"
        summary = "".join(areas.get(panel, "") for panel in self._data["panels"])
        counts = self._sweep.at(self.threshold)
        return f"<ThresholdExplorer at {self._sweep.written(self.threshold)}: {counts!r}{summary}>"


def _chosen(given: Any, argument: str, options: Sequence[str]) -> list[str]:
    given = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return list(dict.fromkeys(inputs.choice(usual_name(name), argument, options) for name in given))

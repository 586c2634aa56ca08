"""One web page that holds everything that it needs: summary, figures and live explorers."""

import base64

from matplotlib.figure import Figure

from ..metrics.errors import InputError
from ..plots.thinning import LARGEST_SCORE
from ..widgets import ThresholdExplorer, assets
from .figures import image, pr_figure, roc_figure
from .findings import Findings, Score
from .markup import TEMPLATES
from .summary import Section
from .wording import cut_off


def as_page(title: str, findings: Findings, sections: list[Section]) -> str:
    costs = findings.settings.rule.costs
    return TEMPLATES.get_template("page.html").render(
        title=title,
        sections=sections,
        figures=[
            _figure("roc", "ROC curves", roc_figure(findings)),
            _figure("precision-recall", "Precision-recall curves", pr_figure(findings)),
        ],
        explorers={score.name: _explorer(score, costs) for score in findings.scores},
        stylesheet=assets.stylesheet(),
        script=assets.page_script(),
    )


def _figure(name: str, description: str, figure: Figure) -> dict[str, str]:
    files = {kind: base64.b64encode(image(figure, kind)).decode() for kind in ("png", "svg")}
    return {"name": name, "description": description, **files}


def _explorer(score: Score, costs: dict[str, float]) -> str:
    if max(abs(float(end)) for end in score.sweep.thresholds[[1, -1]]) > LARGEST_SCORE:
        raise InputError(
            f"Column {score.name!r} holds scores beyond {LARGEST_SCORE:g} in size, which can't be "
            "drawn. If they stand for infinity, use a number just past the other scores."
        )
    start = float(cut_off(score.sweep, score.decision.point.threshold)) if score.decision else None
    explorer = ThresholdExplorer(
        score.sweep, threshold=start, fp_cost=costs.get("fp_cost"), fn_cost=costs.get("fn_cost")
    )
    state = explorer._page_state()
    explorer.close()
    return state

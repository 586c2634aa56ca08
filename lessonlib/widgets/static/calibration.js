// Bend a model's probabilities without changing their order, and watch which measures notice.
import { follow, slider } from "./controls.js";
import { chart, html, key, readout, showRate } from "./draw.js";
import { tr } from "./words.js";

export function calibrationExplorer(model, root) {
  const { sharpnesses, shifts, frames, auc } = model.get("_data");
  const diagram = chart({ name: "reliability", xLabel: tr("Predicted probability"), yLabel: tr("Share that was positive") });
  const sizes = chart({ name: "sizes", xLabel: tr("Predicted probability"), yLabel: tr("Share of all cases") });
  diagram.title.append(tr("Reliability"), key("ll-baseline", tr("perfect")));
  diagram.still.append(diagram.line([[0, 0], [1, 1]], "ll-baseline"));
  sizes.title.append(tr("Where the cases fall"));
  const readouts = html("div", { class: "ll-row" });
  root.append(
    html("div", { class: "ll-row" },
      slider(model, "sharpness", tr("Sharpness"), sharpnesses),
      slider(model, "shift", tr("Shift"), shifts)),
    readouts,
    html("div", { class: "ll-charts" }, diagram.element, sizes.element),
  );

  follow(model, ["sharpness", "shift"], () => {
    const { bins, brier, log_loss } =
      frames[sharpnesses.indexOf(model.get("sharpness"))][shifts.indexOf(model.get("shift"))];
    diagram.draw(
      bins.map(([, , predicted, , low, high]) => diagram.line([[predicted, low], [predicted, high]], "ll-whisker")),
      diagram.line(bins.map(([, , predicted, observed]) => [predicted, observed])),
      bins.map(([, , predicted, observed]) => diagram.marker(predicted, observed, "", 3.5)),
    );
    sizes.draw(bins.map(([start, share]) => sizes.box(start, 0, 0.1, share, "ll-pair ll-won")));
    readouts.replaceChildren(
      readout("auc", "AUC", showRate(auc)),
      readout("brier", tr("Brier score"), showRate(brier)),
      readout("log_loss", tr("Log loss"), log_loss === null ? tr("infinite") : showRate(log_loss)),
    );
  });
}

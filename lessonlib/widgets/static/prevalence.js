// One classifier among ever rarer positives: ROC beside PR.
import { follow, slider } from "./controls.js";
import { html, key, prChart, readout, rocChart, showRate, steps } from "./draw.js";
import { tr } from "./words.js";

export function prevalenceExplorer(model, root) {
  const { prevalences, separations, fpr, classifiers } = model.get("_data");
  const [roc, pr] = [rocChart(), prChart()];
  const readouts = html("div", { class: "ll-row" });
  root.append(
    html("div", { class: "ll-row" },
      slider(model, "prevalence", tr("Prevalence"), prevalences, (p) => `${Number((100 * p).toFixed(1))}%`),
      slider(model, "separation", tr("Separation"), separations)),
    readouts,
    html("div", { class: "ll-charts" }, roc.element, pr.element),
  );

  follow(model, ["prevalence", "separation"], () => {
    const p = model.get("prevalence");
    const { recall, auc, ap, marked } = classifiers[separations.indexOf(model.get("separation"))];
    const precision = (r, f) => (p * r) / (p * r + (1 - p) * f);
    const area = showRate(ap[prevalences.indexOf(p)]);
    roc.title.replaceChildren(tr("ROC curve, "), readout("auc", "AUC", showRate(auc)), key("ll-baseline", tr("guessing")));
    pr.title.replaceChildren(tr("PR curve, "), readout("average_precision", "AP", area), key("ll-baseline", tr("guessing")));
    roc.draw(roc.line(recall.map((r, i) => [fpr[i], r])), roc.marker(marked.fpr, marked.recall));
    const markedPrecision = precision(marked.recall, marked.fpr);
    pr.draw(
      pr.line([[0, p], [1, p]], "ll-baseline"),
      pr.line(steps(recall.map((r, i) => [r, precision(r, fpr[i])]))),
      pr.marker(marked.recall, markedPrecision),
    );
    readouts.replaceChildren(
      tr("At the dots:"),
      readout("recall", tr("Recall"), showRate(marked.recall)),
      readout("fpr", tr("FPR"), showRate(marked.fpr)),
      readout("precision", tr("Precision"), showRate(markedPrecision)),
      readout("alarms", tr("False alarms for each hit"), (1 / markedPrecision - 1).toFixed(1)),
    );
  });
}

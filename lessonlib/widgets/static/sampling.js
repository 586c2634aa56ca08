// The same study run many times over: how wide are its intervals, and how often do they miss?
import { follow, slider } from "./controls.js";
import { html, key, readout, showRate } from "./draw.js";
import { studiesChart } from "./studies.js";
import { tr } from "./words.js";

export function samplingExplorer(model, root) {
  const { positives, negatives, truth, frames } = model.get("_data");
  const studies = frames[0][0].length;
  const plot = studiesChart({ name: "studies", studies, truth, width: 400 });
  plot.title.append(key("ll-baseline", tr("true AUC {auc}", { auc: showRate(truth) })), key("ll-third", tr("interval that misses it")));
  const readouts = html("div", { class: "ll-row" });
  root.append(
    html("div", { class: "ll-row" },
      slider(model, "positives", tr("Positives"), positives),
      slider(model, "negatives", tr("Negatives"), negatives)),
    readouts,
    html("div", { class: "ll-charts" }, plot.element),
  );

  follow(model, ["positives", "negatives"], () => {
    const frame = frames[positives.indexOf(model.get("positives"))][negatives.indexOf(model.get("negatives"))];
    const covered = plot.show(frame);
    const width = frame.reduce((sum, [, low, high]) => sum + high - low, 0) / studies;
    readouts.replaceChildren(
      readout("width", tr("Mean width"), showRate(width)),
      readout("covered", tr("Intervals that cover the truth, of {studies}:", { studies }), String(covered)),
    );
  });
}

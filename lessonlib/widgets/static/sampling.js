// The same study run many times over: how wide are its intervals, and how often do they miss?
import { follow, slider } from "./controls.js";
import { chart, html, key, readout, showRate } from "./draw.js";

export function samplingExplorer(model, root) {
  const { positives, negatives, truth, frames } = model.get("_data");
  const studies = frames[0][0].length;
  const plot = chart({
    name: "studies",
    xLabel: "Study",
    yLabel: "AUC and its 95% interval",
    xTicks: [1, studies / 2, studies],
    xRange: [0, studies + 1],
    yTicks: [0.4, 0.6, 0.8, 1],
    width: 400,
  });
  plot.title.append(key("ll-baseline", `true AUC ${showRate(truth)}`), key("ll-third", "interval that misses it"));
  plot.still.append(plot.line([[0, truth], [studies + 1, truth]], "ll-baseline"));
  const readouts = html("div", { class: "ll-row" });
  root.append(
    html("div", { class: "ll-row" },
      slider(model, "positives", "Positives", positives),
      slider(model, "negatives", "Negatives", negatives)),
    readouts,
    html("div", { class: "ll-charts" }, plot.element),
  );

  follow(model, ["positives", "negatives"], () => {
    const frame = frames[positives.indexOf(model.get("positives"))][negatives.indexOf(model.get("negatives"))];
    const covers = ([, low, high]) => low <= truth && truth <= high;
    plot.draw(frame.map((study, i) => {
      const [estimate, low, high] = study;
      const kind = covers(study) ? "ll-whisker" : "ll-third";
      const whisker = plot.line([[i + 1, low], [i + 1, high]], kind);
      return [whisker, plot.marker(i + 1, estimate, `${kind} ll-dot`, covers(study) ? 1.6 : 3)];
    }));
    const width = frame.reduce((sum, [, low, high]) => sum + high - low, 0) / studies;
    readouts.replaceChildren(
      readout("width", "Mean width", showRate(width)),
      readout("covered", `Intervals that cover the truth, of ${studies}:`, String(frame.filter(covers).length)),
    );
  });
}

// Many studies of one classifier, side by side, each with its interval for the AUC.
import { chart } from "./draw.js";
import { tr } from "./words.js";

// `show(frame)` draws a list of [estimate, low, high], and returns how many cover the truth.
export function studiesChart({ name, studies, truth, width }) {
  const plot = chart({
    name,
    xLabel: tr("Study"),
    yLabel: tr("AUC and its 95% interval"),
    xTicks: [1, studies / 2, studies],
    xRange: [0, studies + 1],
    yTicks: [0.4, 0.6, 0.8, 1],
    width,
  });
  plot.still.append(plot.line([[0, truth], [studies + 1, truth]], "ll-baseline"));
  const covers = ([, low, high]) => low <= truth && truth <= high;
  function show(frame) {
    plot.draw(frame.map((study, i) => {
      const [estimate, low, high] = study;
      const kind = covers(study) ? "ll-whisker" : "ll-third";
      const whisker = plot.line([[i + 1, low], [i + 1, high]], kind);
      return [whisker, plot.marker(i + 1, estimate, `${kind} ll-dot`, covers(study) ? 1.6 : 3)];
    }));
    return frame.filter(covers).length;
  }
  return { ...plot, show };
}

// Lesson 01's explorer, from the frames that frames.py works out.
import { follow, slider } from "../../../../lessonlib/widgets/static/controls.js";
import { chart, html, key, svg } from "../../../../lessonlib/widgets/static/draw.js";
import { tr } from "../../../../lessonlib/widgets/static/words.js";
import { menu } from "./menu.js";

const CLASS_SHAPES = ["M-2.5,0a2.5,2.5 0 1 0 5,0a2.5,2.5 0 1 0-5,0", "M0,-3.2L3,2.4H-3Z", "M-2.3,-2.3h4.6v4.6h-4.6Z"];
export const classPoint = (plot, a, b, label) =>
  svg("path", { d: CLASS_SHAPES[label], transform: `translate(${plot.place([a, b])})`, class: `ll-class-${label}` });

// One path for each class, in pixels. A run may go on into the next row.
function regionPaths(runs, pixels) {
  const paths = ["", "", ""];
  let at = 0;
  for (const run of runs) {
    for (const end = at + Math.floor(run / 3); at < end; ) {
      const length = Math.min(end - at, pixels - (at % pixels));
      paths[run % 3] += `M${at % pixels},${pixels - 1 - Math.floor(at / pixels)}h${length}v1h-${length}Z`;
      at += length;
    }
  }
  return paths.map((d, label) => svg("path", { d, class: `ll-class-${label}` }));
}

export function boundaryExplorer(model, root) {
  const { names, families, pixels, sets } = model.get("_data");
  const map = chart({ name: "map", xLabel: tr("feature 1"), yLabel: tr("feature 2"), xTicks: [], yTicks: [], xRange: [0, 1], yRange: [0, 1] });
  map.title.append(tr("The boundary, with the training points"));
  const [sentence, charts] = [html("p", { "aria-live": "polite" }), html("div", { class: "ll-charts" })];
  root.append(
    html("div", { class: "ll-row" },
      menu(model, "data", tr("Data"), names),
      menu(model, "model", tr("Model"), families.map(({ name }) => name)),
      slider(model, "complexity", tr("Complexity"), [1, 2, 3, 4, 5, 6, 7])),
    sentence,
    charts,
  );

  follow(model, ["data", "model", "complexity"], () => {
    const [{ points, frames }, { setting, values }] = [sets[model.get("data")], families[model.get("model")]];
    const [fits, level] = [frames[model.get("model")], model.get("complexity") - 1];
    const grid = { viewBox: `0 0 ${pixels} ${pixels}`, preserveAspectRatio: "none", class: "ll-regions" };
    map.draw(svg("svg", { ...map.area, ...grid }, regionPaths(fits[level].runs, pixels)), points.map((point) => classPoint(map, ...point)));

    const lowest = Math.floor(20 * Math.min(...fits.flatMap((fit) => [fit.training, fit.validation]))) / 20;
    const yTicks = [Math.min(lowest, 0.9), 1];
    const scores = chart({ name: "scores", xLabel: setting, yLabel: tr("Accuracy"), xTicks: [...values.keys()], xRange: [-0.4, 6.4], xText: (i) => values[i], yTicks });
    scores.title.append(key("", tr("training")), key("ll-second", tr("validation")));
    scores.draw(
      scores.box(level - 0.25, yTicks[0], 0.5, 1 - yTicks[0], "ll-flagged"),
      [["training", ""], ["validation", "ll-second"]].map(([name, kind]) =>
        [scores.line(fits.map((fit, i) => [i, fit[name]]), kind), scores.marker(level, fits[level][name], kind, 4)]),
    );
    charts.replaceChildren(map.element, scores.element);
    const [training, validation] = [fits[level].training.toFixed(3), fits[level].validation.toFixed(3)];
    sentence.textContent = tr("{setting}: {value}. Training accuracy {training}, validation accuracy {validation}.",
      { setting, value: values[level], training, validation });
  });
}

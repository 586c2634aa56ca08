// Lesson 02's explorer, from the frames that frames.py works out.
import { follow, slider } from "../../../../lessonlib/widgets/static/controls.js";
import { chart, html, svg } from "../../../../lessonlib/widgets/static/draw.js";
import { tr } from "../../../../lessonlib/widgets/static/words.js";
import { classPoint } from "./boundary.js";
import { menu } from "./menu.js";

export function weightExplorer(model, root) {
  const { starts, units, correlations, frames, flowers } = model.get("_data");
  const scatter = chart({ name: "predictions", xLabel: "sepal_width", yLabel: "petal_length", xTicks: [2, 3, 4], xRange: [1.8, 4.6], yTicks: [0, 4, 8] });
  scatter.title.append(tr("The predictions: triangles are setosa"));
  const [sentence, charts] = [html("p", { "aria-live": "polite" }), html("div", { class: "ll-charts" })];
  root.append(
    html("div", { class: "ll-row" },
      slider(model, "start", tr("Random start"), starts),
      menu(model, "units", tr("Units"), units),
      slider(model, "correlation", tr("Twin's correlation"), [...correlations.keys()], (i) => correlations[i])),
    sentence,
    charts,
  );

  follow(model, ["start", "units", "correlation"], () => {
    const position = (model.get("start") * units.length + model.get("units")) * correlations.length + model.get("correlation");
    const [{ weights, predicted }, first] = [frames[position], frames[0]];
    const named = Object.entries(weights);
    const reach = 4 * Math.ceil(Math.max(8, ...named.map(([, weight]) => Math.abs(weight))) / 4);
    const xLabel = tr("Log-odds for one unit ({units})", { units: units[model.get("units")] });
    const bars = chart({ name: "weights", xLabel, yLabel: tr("The weights"), xTicks: [-reach, 0, reach], yTicks: [], yRange: [0, 3] });
    bars.title.append(`▲ ${tr("at the first settings")}`);
    const text = (a, b, words) => svg("text", { transform: `translate(${bars.place([a, b])})`, "text-anchor": "middle" }, words);
    bars.draw(
      named.map(([name, weight], i) => [
        bars.box(Math.min(weight, 0), 2.3 - i, Math.abs(weight), 0.35, "ll-won"),
        text(0, 2.72 - i, `${name} ${weight.toFixed(2)}`),
        name in first.weights ? text(first.weights[name], 2.12 - i, "▲") : [],
      ]),
    );
    scatter.draw(flowers.map(([width, length], i) => classPoint(scatter, width, length, predicted[i])));
    charts.replaceChildren(bars.element, scatter.element);
    sentence.textContent = tr("Weights: {weights}. Accuracy {accuracy}; {changed} predictions changed.", {
      weights: named.map(([name, weight]) => `${name} ${weight.toFixed(2)}`).join(", "),
      accuracy: (flowers.filter(([, , isSetosa], i) => Number(predicted[i]) === Number(isSetosa)).length / flowers.length).toFixed(3),
      changed: flowers.filter((_, i) => predicted[i] !== first.predicted[i]).length,
    });
  });
}

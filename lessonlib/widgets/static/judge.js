// What an imperfect judge reports, against what is true.
import { follow, slider } from "./controls.js";
import { chart, html, key, readout, showRate } from "./draw.js";
import { tr } from "./words.js";

export function judgeExplorer(model, root) {
  const { rates } = model.get("_data");
  const plot = chart({ name: "judge", xLabel: tr("True pass rate"), yLabel: tr("Reported pass rate"), width: 320 });
  plot.title.append(key("ll-third", tr("this judge")), key("ll-baseline", tr("a perfect judge")));
  plot.still.append(plot.line([[0, 0], [1, 1]], "ll-baseline"));
  const readouts = html("div", { class: "ll-row" });
  const show = (rate) => rate.toFixed(2);
  root.append(
    html("div", { class: "ll-row" },
      slider(model, "recall", tr("Judge's recall"), rates, show),
      slider(model, "specificity", tr("Judge's specificity"), rates, show),
      slider(model, "true_rate", tr("True pass rate"), rates, show)),
    readouts,
    html("div", { class: "ll-charts" }, plot.element),
  );

  const traits = ["recall", "specificity", "true_rate"];
  follow(model, traits, () => {
    const [recall, specificity, truth] = traits.map((name) => model.get(name));
    const judged = (rate) => rate * recall + (1 - rate) * (1 - specificity);
    plot.draw(
      plot.line([[truth, truth], [truth, judged(truth)]], "ll-whisker"),
      plot.line([[0, judged(0)], [1, judged(1)]], "ll-third"),
      plot.marker(truth, judged(truth), "ll-third"),
    );
    const slope = Math.round(100 * (recall + specificity - 1)) / 100;
    readouts.replaceChildren(
      readout("judged", tr("The judge reports"), showRate(judged(truth))),
      readout("gain", tr("A true gain of 10 points shows as"), (10 * slope + 0).toFixed(1)),
    );
  });
}

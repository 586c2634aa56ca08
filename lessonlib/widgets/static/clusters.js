// Several rows for each patient: intervals that count rows, beside ones that count patients.
import { follow, slider } from "./controls.js";
import { html, key, readout, showRate } from "./draw.js";
import { studiesChart } from "./studies.js";
import { tr } from "./words.js";

export function clusterExplorer(model, root) {
  const { rowsEach, likeness, patients, truth, frames } = model.get("_data");
  const studies = frames[0][0].rows.length;
  const plots = ["rows", "patients"].map((name) => [name, studiesChart({ name, studies, truth, width: 300 })]);
  const readouts = html("div", { class: "ll-row" });
  root.append(
    html("div", { class: "ll-row" },
      slider(model, "rows_each", tr("Rows for each patient"), rowsEach),
      slider(model, "likeness", tr("Intraclass correlation (ICC)"), likeness)),
    readouts,
    html("div", { class: "ll-charts" }, plots.map(([, plot]) => plot.element)),
    html("div", { class: "ll-row" },
      key("ll-baseline", tr("true AUC {auc}", { auc: showRate(truth) })),
      key("ll-third", tr("interval that misses it"))),
  );

  follow(model, ["rows_each", "likeness"], () => {
    const [each, alike] = [model.get("rows_each"), model.get("likeness")];
    const frame = frames[rowsEach.indexOf(each)][likeness.indexOf(alike)];
    for (const [name, plot] of plots) {
      const counting = name === "rows" ? tr("Counting rows:") : tr("Counting patients:");
      plot.title.replaceChildren(readout(name, counting, String(plot.show(frame[name]))), tr(" of {studies} cover the truth", { studies }));
    }
    const effective = (patients * each) / (1 + (each - 1) * alike);
    readouts.replaceChildren(
      readout("size", tr("Rows from the {patients} patients", { patients }), String(patients * each)),
      readout("worth", tr("Effective sample size, about"), effective.toFixed(0)),
    );
  });
}

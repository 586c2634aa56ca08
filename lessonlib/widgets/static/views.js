// Every browser-side view, by the name that its Python class gives in `_view`.
import { calibrationExplorer } from "./calibration.js";
import { clusterExplorer } from "./clusters.js";
import { html } from "./draw.js";
import { judgeExplorer } from "./judge.js";
import { keepKeys } from "./keys.js";
import { prevalenceExplorer } from "./prevalence.js";
import { quiz } from "./quiz.js";
import { review } from "./review.js";
import { rocBuilder } from "./roc_builder.js";
import { samplingExplorer } from "./sampling.js";
import { selectionExplorer } from "./selection.js";
import { thresholdExplorer } from "./threshold.js";

export const VIEWS = {
  calibration: calibrationExplorer,
  clusters: clusterExplorer,
  judge: judgeExplorer,
  prevalence: prevalenceExplorer,
  quiz,
  review,
  roc_builder: rocBuilder,
  sampling: samplingExplorer,
  selection: selectionExplorer,
  threshold: thresholdExplorer,
};

export function render({ model, el }) {
  const view = model.get("_view");
  const root = html("div", { class: "ll tex2jax_ignore mathjax_ignore", "data-view": view });
  keepKeys(root);
  el.append(root);
  return VIEWS[view](model, root);
}

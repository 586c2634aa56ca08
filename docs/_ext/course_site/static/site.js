// The site's script: the notebooks' own views, and those that only a page with no Python needs.
import { bringToLife } from "../../../../lessonlib/widgets/static/standalone.js";
import { VIEWS } from "../../../../lessonlib/widgets/static/views.js";
import { boundaryExplorer } from "./boundary.js";
import { saveNotebooksFromDisk } from "./download.js";
import { exerciseForm } from "./exercise.js";
import { rememberQuiz, showProgress } from "./memory.js";
import { returnToTarget, switchLanguageInPlace } from "./place.js";
import { showResults } from "./search.js";
import { weightExplorer } from "./weights.js";

Object.assign(VIEWS, { boundary: boundaryExplorer, exercise: exerciseForm, weights: weightExplorer });

// A formula has already wrapped where it can: see markup.py.
function fitFormulas() {
  for (const formula of document.querySelectorAll(".formula")) {
    formula.style.setProperty("--fit", 1);
    const widths = [...formula.querySelectorAll("mjx-math")].map((piece) => piece.getBoundingClientRect().width);
    formula.style.setProperty("--fit", Math.min((0.98 * formula.clientWidth) / Math.max(...widths), 1));
  }
}

document.addEventListener("DOMContentLoaded", async () => {
  for (const el of document.querySelectorAll("[data-lessonlib]")) {
    const model = bringToLife(el);
    if (model.get("_view") === "quiz") rememberQuiz(model);
  }
  showProgress();
  showResults();
  saveNotebooksFromDisk();
  switchLanguageInPlace();
  await window.MathJax?.startup?.promise;
  await document.fonts.ready;
  fitFormulas();
  addEventListener("resize", fitFormulas);
  returnToTarget();
});

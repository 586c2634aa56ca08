// The site's script: the notebooks' own views, and those that only a page with no Python needs.
import { bringToLife } from "../../../../lessonlib/widgets/static/standalone.js";
import { VIEWS } from "../../../../lessonlib/widgets/static/views.js";
import { boundaryExplorer } from "./boundary.js";
import { saveNotebooksFromDisk } from "./download.js";
import { exerciseForm } from "./exercise.js";
import { keepFitted } from "./fitting.js";
import { rememberControls, rememberQuiz, rememberReview, showProgress } from "./memory.js";
import { closeContentsOnChoice, returnToTarget, switchLanguageInPlace } from "./place.js";
import { showResults } from "./search.js";
import { weightExplorer } from "./weights.js";

Object.assign(VIEWS, { boundary: boundaryExplorer, exercise: exerciseForm, weights: weightExplorer });

document.addEventListener("DOMContentLoaded", async () => {
  for (const [number, el] of document.querySelectorAll("[data-lessonlib]").entries()) {
    const model = bringToLife(el);
    if (model.get("_view") === "quiz") rememberQuiz(model);
    else if (model.get("_view") === "review") rememberReview(model);
    else rememberControls(model, number);
  }
  showProgress();
  showResults();
  saveNotebooksFromDisk();
  switchLanguageInPlace();
  closeContentsOnChoice();
  await window.MathJax?.startup?.promise;
  await document.fonts.ready;
  keepFitted();
  returnToTarget();
});

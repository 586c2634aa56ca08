// An unseen child of each explorer that is made of ipywidgets, to look after its keys.
import { keepKeys } from "./keys.js";

export function render({ el }) {
  let waiting;
  (function findExplorer() {
    const explorer = el.closest(".ll-refitting");
    if (explorer) keepKeys(explorer);
    else waiting = requestAnimationFrame(findExplorer); // a child is drawn before it is put in its place
  })();
  return () => cancelAnimationFrame(waiting);
}

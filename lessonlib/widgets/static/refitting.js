// An unseen child of each explorer that is made of ipywidgets, to look after its keys and touches.
import { keepKeys } from "./keys.js";

// An ipywidgets slider takes any touch on its track. This leaves such a touch to the browser, which
// scrolls, or reports a tap as a click. The handle can still be dragged.
function letTracksScroll(explorer) {
  explorer.addEventListener("touchstart", (event) => {
    if (event.target.closest(".noUi-target") && !event.target.closest(".noUi-handle")) event.stopPropagation();
  }, { capture: true, passive: true });
}

export function render({ el }) {
  let waiting;
  (function findExplorer() {
    const explorer = el.closest(".ll-refitting");
    if (explorer) {
      keepKeys(explorer);
      letTracksScroll(explorer);
    } else waiting = requestAnimationFrame(findExplorer); // a child is drawn before it is put in its place
  })();
  return () => cancelAnimationFrame(waiting);
}

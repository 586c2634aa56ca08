// A finger that comes down on a control may only be starting to scroll the page.
// So it moves the control once it slides sideways, or if it lifts without a scroll.

// Returns a function that says whether a finger is down that may still be scrolling.
// `onTap` is called if it turns out to be a tap, and `onSlide` if it slides.
export function watchTouches(control, onTap, onSlide = () => {}) {
  let start = null;
  control.addEventListener("pointerdown", (event) => (start = event.pointerType === "touch" ? event : null));
  control.addEventListener("pointermove", (event) => {
    if (!start || Math.abs(event.clientX - start.clientX) <= 8 + Math.abs(event.clientY - start.clientY)) return;
    start = null;
    onSlide(event);
  });
  control.addEventListener("pointerup", (event) => { // a scroll ends in pointercancel instead
    if (start) onTap(event);
    start = null;
  });
  for (const end of ["touchend", "touchcancel"]) control.addEventListener(end, () => (start = null), { passive: true });
  return () => start !== null;
}

// Run the views on a plain web page, where there is no Python: a stand-in holds the traits.
import { render } from "./views.js";

function standIn(traits) {
  const changes = new EventTarget();
  return {
    get: (name) => traits[name],
    set(name, value) {
      traits[name] = value;
      changes.dispatchEvent(new Event(`change:${name}`));
    },
    on: (event, listener) => changes.addEventListener(event, listener),
    save_changes() {},
    controls: Object.keys(traits).filter((name) => !name.startsWith("_")),
  };
}

export function bringToLife(el) {
  const model = standIn(JSON.parse(el.dataset.lessonlib));
  el.replaceChildren(); // the picture or text that stands in when scripts are off
  render({ model, el });
  // Some browsers reset the controls of a page that they have kept for the Back button.
  addEventListener("pageshow", ({ persisted }) => persisted && model.controls.forEach((name) => model.set(name, model.get(name))));
  return model;
}

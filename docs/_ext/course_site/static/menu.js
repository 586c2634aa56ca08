// A drop-down list whose position is a trait.
import { NOT_RESTORED, commit, follow } from "../../../../lessonlib/widgets/static/controls.js";
import { html } from "../../../../lessonlib/widgets/static/draw.js";

export function menu(model, name, label, options) {
  const list = html("select", { ...NOT_RESTORED, "aria-label": label, onchange: () => commit(model, name, list.selectedIndex) },
    options.map((words) => html("option", {}, words)));
  follow(model, [name], () => (list.selectedIndex = model.get(name)));
  return html("label", { class: "ll-control" }, html("span", {}, label), list);
}

// Inputs that stay in step with a trait of the Python widget.
import { html, indexOfLeast } from "./draw.js";
import { watchTouches } from "./touch.js";
import { tr } from "./words.js";

export function commit(model, name, value) {
  if (model.get(name) === value) return;
  model.set(name, value);
  model.save_changes();
}

// Call `draw` now, and again whenever one of the traits changes.
export function follow(model, names, draw) {
  for (const name of names) model.on(`change:${name}`, draw);
  draw();
}

// With this, a browser's Back button doesn't put an old value in a control without telling the model.
export const NOT_RESTORED = { autocomplete: "off" };

export function slider(model, name, label, values, show = String) {
  const shown = html("output");
  const input = html("input", {
    ...NOT_RESTORED,
    type: "range",
    min: 0,
    max: values.length - 1,
    "aria-label": label,
  });
  const draw = () => {
    const value = model.get(name);
    input.value = indexOfLeast(values.map((v) => Math.abs(v - value)));
    shown.textContent = show(value);
    input.setAttribute("aria-valuetext", shown.textContent);
  };
  follow(model, [name], draw);

  // The browser moves the handle as soon as a finger touches the track, so that move is held back.
  let held = null;
  const release = () => held !== null && commit(model, name, values[held]);
  const mayBeScrolling = watchTouches(input, release, release);
  input.addEventListener("pointerdown", () => (held = null));
  input.addEventListener("input", () => {
    held = input.value;
    if (mayBeScrolling()) draw();
    else release();
  });
  return html("label", { class: "ll-control" }, html("span", {}, label), input, shown);
}

export function amountInput(model, name, label) {
  const fault = html("small", { role: "alert" });
  const input = html("input", {
    ...NOT_RESTORED,
    type: "number",
    min: 0,
    step: "any",
    required: "",
    "aria-label": label,
    oninput: () => {
      if (input.validity.valid) commit(model, name, input.valueAsNumber);
      fault.textContent = input.validity.valid ? "" : tr("A cost is a number, 0 or more. Still using {cost}.", { cost: model.get(name) });
    },
    onchange: () => (input.value = model.get(name)),
  });
  follow(model, [name], () => {
    if (input.valueAsNumber !== model.get(name)) input.value = model.get(name);
    fault.textContent = "";
  });
  return html("label", { class: "ll-control" }, html("span", {}, label), input, fault);
}

export function checkbox(model, name, label) {
  const input = html("input", { ...NOT_RESTORED, type: "checkbox", onchange: () => commit(model, name, input.checked) });
  follow(model, [name], () => (input.checked = Boolean(model.get(name))));
  return html("label", { class: "ll-control" }, input, html("span", {}, label));
}

export const button = (words, onclick) => html("button", { type: "button", onclick }, words);

// Questions to click. Every option, right or wrong, explains itself.
import { commit, follow } from "./controls.js";
import { html } from "./draw.js";
import { tr } from "./words.js";

// A restart of the kernel loses the choices that are not saved yet, so the open page keeps them too.
// `asks` says whether the answer under a key belongs to this widget.
export function keepThroughRestarts(model, asks) {
  const notebook = model.get("_notebook");
  if (!notebook) return;
  globalThis.lessonlibChoices ??= {};
  const kept = (lessonlibChoices[notebook] ??= {});
  const newer = Object.entries(kept).filter(([key, answer]) => asks(key) && model.get("_chosen")[key] !== answer);
  if (newer.length) commit(model, "_chosen", { ...model.get("_chosen"), ...Object.fromEntries(newer) });
  follow(model, ["_chosen"], () => Object.assign(kept, model.get("_chosen")));
}

export function quiz(model, root) {
  keepThroughRestarts(model, (key) => model.get("_data").questions.some(({ text }) => text === key));
  const chosen = () => model.get("_chosen") ?? {};
  for (const { text, options } of model.get("_data").questions) {
    const reply = html("p", { class: "ll-reply", role: "status" });
    const buttons = options.map(({ answer }) =>
      html("button", {
        type: "button",
        class: "ll-option",
        "aria-pressed": false,
        onclick: () => commit(model, "_chosen", { ...chosen(), [text]: answer }),
      }, answer),
    );
    let shown = -1;
    follow(model, ["_chosen"], () => {
      const picked = options.findIndex(({ answer }) => answer === chosen()[text]);
      if (picked === shown) return; // or a screen reader would repeat every reply
      shown = picked;
      buttons.forEach((button, i) => button.setAttribute("aria-pressed", i === picked));
      delete reply.dataset.right;
      if (picked < 0) return reply.replaceChildren();
      const { right, why } = options[picked];
      buttons[picked].dataset.right = reply.dataset.right = right;
      reply.replaceChildren(html("b", {}, right ? tr("✓ Right.") : tr("✗ Not quite.")), " ", why);
    });
    const question = html("p", { class: "ll-asked" }, text);
    root.append(html("div", { class: "ll-question", role: "group", "aria-label": text }, question, buttons, reply));
  }
}

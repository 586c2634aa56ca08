// Questions to click. Every option, right or wrong, explains itself.
import { commit, follow } from "./controls.js";
import { html } from "./draw.js";
import { tr } from "./words.js";

export function quiz(model, root) {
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
      if (picked < 0 || picked === shown) return; // or a screen reader would repeat every reply
      const { right, why } = options[(shown = picked)];
      buttons.forEach((button, i) => button.setAttribute("aria-pressed", i === picked));
      buttons[picked].dataset.right = reply.dataset.right = right;
      reply.replaceChildren(html("b", {}, right ? tr("✓ Right.") : tr("✗ Not quite.")), " ", why);
    });
    const question = html("p", { class: "ll-asked" }, text);
    root.append(html("div", { class: "ll-question", role: "group", "aria-label": text }, question, buttons, reply));
  }
}

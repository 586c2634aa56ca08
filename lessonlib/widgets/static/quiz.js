// Questions to click. Every option, right or wrong, explains itself.
import { html } from "./draw.js";

export function quiz(model, root) {
  for (const { text, options } of model.get("_data").questions) {
    const reply = html("p", { class: "ll-reply", role: "status" });
    const buttons = options.map(({ answer, right, why }) =>
      html("button", {
        type: "button",
        class: "ll-option",
        "aria-pressed": false,
        onclick: ({ currentTarget }) => {
          for (const other of buttons) other.setAttribute("aria-pressed", other === currentTarget);
          currentTarget.dataset.right = reply.dataset.right = right;
          reply.replaceChildren(html("b", {}, right ? "✓ Right. " : "✗ Not quite. "), why);
        },
      }, answer),
    );
    const question = html("p", { class: "ll-asked" }, text);
    root.append(html("div", { class: "ll-question", role: "group", "aria-label": text }, question, buttons, reply));
  }
}

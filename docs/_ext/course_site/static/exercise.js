// Fields for an exercise's answer, and the verdict on it.
import { html } from "../../../../lessonlib/widgets/static/draw.js";
import { tr } from "../../../../lessonlib/widgets/static/words.js";
import { followMemory, recalled, remember } from "./memory.js";
import { judge } from "./verdicts.js";

const VERDICT_HEADINGS = { right: tr("✓ Right."), wrong: tr("✗ Not yet."), unfinished: tr("○ Not finished."), "not tried": tr("○ Not tried yet.") };

const withCode = (text) => text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? html("code", {}, part) : part));

export function exerciseForm(model, root) {
  const exercise = model.get("_data");
  const item = `exercise:${exercise.name}`;
  // Not type="number": an answer may be 4/6 or 67%.
  const asTyped = { type: "text", placeholder: "...", maxlength: 100, autocomplete: "off", autocapitalize: "off", spellcheck: false };
  const fields = exercise.parts.map(({ name }) => html("input", { ...asTyped, name }));
  const reply = html("div", { class: "ll-reply", role: "status" });

  function check() {
    const typed = Object.fromEntries(fields.map(({ name, value }) => [name, value.trim().replace(/^["'“‘](.*)["'”’]$/, "$1")]));
    const { status, remarks, near } = judge(exercise, typed);
    const lines = fields.map(({ name }, i) => html("p", {}, html("code", {}, name), ": ", withCode(remarks[i])));
    reply.dataset.right = { right: true, wrong: false }[status] ?? "";
    const said = status === "right" ? [...withCode(exercise.why), ...near.map((i) => lines[i])] : lines;
    reply.replaceChildren(html("b", {}, VERDICT_HEADINGS[status]), " ", ...said);
    return { typed, right: status === "right" };
  }

  const onsubmit = (event) => {
    event.preventDefault();
    remember(item, check());
  };
  // A verdict is on the answer that was checked, and not on what is typed afterwards.
  const clearVerdict = () => {
    delete reply.dataset.right;
    reply.replaceChildren();
  };
  const oninput = () => {
    clearVerdict();
    remember(item, { ...recalled(item), draft: Object.fromEntries(fields.map(({ name, value }) => [name, value])) });
  };
  const labelled = fields.map((field) => html("label", { class: "ll-control" }, html("code", {}, field.name), field));
  root.append(html("form", { class: "ll-row", "data-exercise": exercise.name, onsubmit, oninput }, labelled, html("button", {}, tr("Check"))), reply);
  followMemory(() => {
    const { typed, draft } = recalled(item);
    for (const field of fields) field.value = (draft ?? typed)?.[field.name] ?? "";
    if (typed && !draft) check();
    else clearVerdict();
  });
}

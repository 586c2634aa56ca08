// What the reader has answered, kept in this browser. docs/your-copies.md gives the format.
import { button, commit } from "../../../../lessonlib/widgets/static/controls.js";
import { html } from "../../../../lessonlib/widgets/static/draw.js";
import { tr } from "../../../../lessonlib/widgets/static/words.js";

const PREFIX = "lessonlib:1:";

// A browser may refuse to store anything. The page then works, and forgets.
export function recalled(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name)) ?? {};
  } catch {
    return {};
  }
}

export function remember(name, record) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(record));
  } catch {}
  showProgress();
}

export function rememberQuiz(model) {
  const { questions } = model.get("_data");
  const earlier = ({ id, options }) => options.find((option) => option.id === recalled(`question:${id}`).option);
  let chosen = Object.fromEntries(questions.map((question) => [question.text, earlier(question)?.answer]));
  commit(model, "_chosen", chosen);
  model.on("change:_chosen", () => {
    const before = chosen;
    chosen = model.get("_chosen");
    for (const { id, text, options } of questions.filter(({ text }) => chosen[text] !== before[text])) {
      const option = options.find(({ answer }) => answer === chosen[text]);
      remember(`question:${id}`, { option: option.id, right: option.right });
    }
  });
}

function forgetAll() {
  if (!confirm(tr("Forget every answer that you have given on this site?"))) return;
  for (const name of Object.keys(localStorage).filter((name) => name.startsWith(PREFIX))) localStorage.removeItem(name);
  location.reload();
}

// Beside each lesson that the reader has begun, in the menu and on the front page.
export function showProgress() {
  document.querySelectorAll(".so-far, .forget").forEach((old) => old.remove());
  for (const link of document.querySelectorAll(".bd-links a, .toctree-wrapper a")) {
    const { here = [], withCode = [] } = LESSONLIB_TO_DO[link.pathname.match(/([^/]*?)(\.html)?$/)[1]] ?? {};
    // What needs code counts once it is right, so a reader with no Python can still finish.
    const records = [...here.map(recalled), ...withCode.map(recalled).filter((record) => record.right)];
    if (!records.some((record) => "right" in record)) continue;
    const counts = { right: records.filter((record) => record.right).length, all: records.length };
    const about = { class: "so-far", role: "img", "aria-label": tr("{right} of {all} right", counts) };
    link.append(html("span", about, `${counts.right === counts.all ? "✓ " : ""}${counts.right}/${counts.all}`));
  }
  const forget = html("p", { class: "forget ll" }, button(tr("Forget my answers"), forgetAll));
  document.querySelector(".toctree-wrapper:has(.so-far)")?.append(forget);
}

addEventListener("pageshow", showProgress); // after the back button
addEventListener("storage", showProgress); // after an answer in another tab

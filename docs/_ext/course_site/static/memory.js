// What the reader has answered, kept in this browser. docs/your-copies.md gives the format.
import { button, commit } from "../../../../lessonlib/widgets/static/controls.js";
import { html } from "../../../../lessonlib/widgets/static/draw.js";
import { tr } from "../../../../lessonlib/widgets/static/words.js";

const PREFIX = "lessonlib:1:";

// A browser may refuse to store anything. The page then works, and forgets.
function ifAllowed(useStorage) {
  try {
    return useStorage();
  } catch {}
}

export const recalled = (name) => ifAllowed(() => JSON.parse(localStorage.getItem(PREFIX + name))) ?? {};

export function remember(name, record) {
  ifAllowed(() => localStorage.setItem(PREFIX + name, JSON.stringify(record)));
  showProgress();
}

// Call `show` now, and whenever the answers may have changed on another page or in another tab.
export function followMemory(show) {
  addEventListener("pageshow", ({ persisted }) => persisted && show());
  addEventListener("storage", () => show());
  show();
}

export function rememberQuiz(model) {
  const { questions } = model.get("_data");
  const earlier = ({ id, options }) => options.find((option) => option.id === recalled(`question:${id}`).option);
  let chosen;
  followMemory(() => {
    chosen = Object.fromEntries(questions.map((question) => [question.text, earlier(question)?.answer]));
    commit(model, "_chosen", chosen);
  });
  model.on("change:_chosen", () => {
    const before = chosen;
    chosen = model.get("_chosen");
    for (const { id, text, options } of questions.filter(({ text }) => chosen[text] !== before[text])) {
      const option = options.find(({ answer }) => answer === chosen[text]);
      remember(`question:${id}`, { option: option.id, right: option.right });
    }
  });
}

// A set of review questions is kept as an exercise is, with a field for each answer.
export function rememberReview(model) {
  const item = `exercise:${model.get("_data").name}`;
  followMemory(() => commit(model, "_chosen", recalled(item).typed ?? {}));
  model.on("change:_chosen", () => remember(item, { typed: model.get("_chosen") }));
}

// After Back or Forward an explorer is as the reader left it. On any other visit it starts afresh.
export function rememberControls(model, number) {
  const item = `${PREFIX}explorer:${location.pathname}:${number}`;
  const isBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  const moved = (isBack && ifAllowed(() => JSON.parse(sessionStorage.getItem(item)))) || {};
  const save = () => ifAllowed(() => sessionStorage.setItem(item, JSON.stringify(moved)));
  for (const name of model.controls) {
    if (name in moved) commit(model, name, moved[name]);
    model.on(`change:${name}`, () => {
      moved[name] = model.get(name);
      save();
    });
  }
  if (model.controls.length) save();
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
    const counted = [...here, ...withCode.filter((name) => recalled(name).right)];
    const records = counted.map(recalled);
    if (!records.some((record) => "right" in record)) continue;
    const counts = { right: records.filter((record) => record.right).length, all: records.length };
    // A quiz alone doesn't finish a lesson.
    const quizOnly = counted.some((name) => name.startsWith("exercise:")) ? "" : `${tr("Quiz")} `;
    const about = { class: "so-far", role: "img", "aria-label": quizOnly + tr("{right} of {all} right", counts) };
    link.append(html("span", about, `${quizOnly || (counts.right === counts.all ? "✓ " : "")}${counts.right}/${counts.all}`));
  }
  const forget = html("p", { class: "forget ll" }, button(tr("Forget my answers"), forgetAll));
  document.querySelector(".toctree-wrapper:has(.so-far)")?.append(forget);
}

addEventListener("pageshow", showProgress); // after the back button
addEventListener("storage", showProgress); // after an answer in another tab

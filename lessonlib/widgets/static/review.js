// A set of review questions. Each appears when the one before it is answered, and the first answer counts.
// lessonlib/exercises/review/widget.py gives the data, and says how the answers are kept.
import { button, commit, follow } from "./controls.js";
import { html } from "./draw.js";
import { faultInNumber, readAnswer } from "./numbers.js";
import { keepThroughRestarts } from "./quiz.js";
import { tr } from "./words.js";

const OPTION_LETTERS = "ABCD";
const NOT_KNOWN = "?";

// Gives null if the answer is right. If it is wrong, gives the slip, or "" if that is unknown.
// Any other text says how to write the answer, so that it can be judged.
function faultInReview({ number, options }, typed, data) {
  if (typed === NOT_KNOWN) return "";
  if (!number) return options[OPTION_LETTERS.indexOf(typed)][1];
  const given = readAnswer(number.expected >= 1000 ? typed.replaceAll(",", "") : typed, data);
  if (typeof given !== "number") return tr("write one number, with no commas or units, as in 1234.5, 0.41 or 2/7.");
  return faultInNumber(number, given, "");
}

function sectionLink({ link }, words) {
  return html("a", { href: link, target: "_blank", rel: "noopener" }, words);
}

function numberForm(question, data, onAnswer, reply) {
  const field = html("input", { type: "text", maxlength: 40, autocomplete: "off", autocapitalize: "off", spellcheck: false });
  const onsubmit = (event) => {
    event.preventDefault();
    const typed = field.value.trim();
    if (!typed) return;
    const fault = faultInReview(question, typed, data);
    if (!fault || question.number.slips.some(([, slip]) => slip === fault)) onAnswer(typed);
    else reply.replaceChildren(`${typed}: ${fault}`);
  };
  const label = html("label", { class: "ll-control" }, html("span", {}, tr("Your answer:")), field);
  return html("form", { class: "ll-row", onsubmit }, label, html("button", {}, tr("Check")));
}

// Gives the question's element, and a function that shows the verdict on an answer.
function reviewQuestion(question, title, data, onAnswer) {
  const reply = html("div", { class: "ll-reply", role: "status", tabindex: -1 });
  const answer = (typed) => {
    onAnswer(typed);
    reply.focus({ preventScroll: true }); // the control that had the focus is gone
  };
  const options = question.options.map(([words], i) =>
    html("button", { type: "button", class: "ll-option", "aria-pressed": false, onclick: () => answer(OPTION_LETTERS[i]) }, `${OPTION_LETTERS[i]}. ${words}`));
  const form = question.number ? numberForm(question, data, answer, reply) : html("div", { class: "ll-row" });
  form.append(button(tr("I don't know"), () => answer(NOT_KNOWN)));
  const picture = question.picture ? html("img", { src: question.picture, alt: question.description, width: 507, height: 429 }) : [];
  const element = html("div", { class: "ll-question", role: "group", "aria-label": title },
    html("p", { class: "ll-asked" }, title), html("p", {}, question.text), picture, options, form, reply);

  function settle(typed) {
    const fault = faultInReview(question, typed, data);
    const isRight = fault === null;
    form.replaceWith(question.number && typed !== NOT_KNOWN ? html("p", {}, `${tr("Your answer:")} ${typed}`) : "");
    options.forEach((option, i) => {
      option.disabled = true;
      option.dataset.right = isRight;
      option.setAttribute("aria-pressed", OPTION_LETTERS[i] === typed);
    });
    reply.dataset.right = isRight;
    const verdict = typed === NOT_KNOWN ? [] : html("b", {}, isRight ? tr("✓ Right.") : tr("✗ Not quite."), " ");
    reply.replaceChildren(
      html("p", {}, verdict, isRight ? [] : `${fault} ${question.solution}`),
      ...question.working.map((line) => html("p", {}, line)),
      html("p", {}, sectionLink(question, question.source)),
    );
  }
  return { element, settle };
}

// The score, and the lessons of the questions that were missed, in the order of the course.
function reviewSummary(questions, missed) {
  const score = tr("You got {right} of {all} right.", { right: questions.length - missed.length, all: questions.length });
  const items = [...new Set(missed.map(({ lesson }) => lesson))].sort().map((lesson) => {
    const sections = new Map(missed.filter((question) => question.lesson === lesson).map((question) => [question.section, question]));
    return html("li", {}, lesson, html("ul", {}, [...sections].map(([title, question]) => html("li", {}, sectionLink(question, title)))));
  });
  const advice = missed.length ? tr("Go back to these lessons, starting with the first.") : tr("These questions found no lesson to go back to.");
  return [html("p", {}, html("b", {}, score), " ", advice), ...(missed.length ? [html("ul", {}, items)] : [])];
}

export function review(model, root) {
  const { name } = model.get("_data");
  keepThroughRestarts(model, (key) => key.startsWith(name));
  const chosen = () => model.get("_chosen") ?? {};
  const presses = () => Number(chosen()[name] ?? 0);
  const keyOf = ({ id }) => `${name} ${presses()} ${id}`;
  const list = html("div", { tabindex: -1 });
  const summary = html("div", { class: "ll-summary", role: "status" });
  const drawAgain = () => {
    // The old answers stay. Otherwise the kernel would send them back, with a count that may be out of date.
    commit(model, "_chosen", { ...chosen(), [name]: String(presses() + 1) });
    list.focus({ preventScroll: true });
    root.scrollIntoView({ block: "nearest" });
  };
  root.append(list, summary, button(tr("New questions"), drawAgain));

  let onShow, views;
  follow(model, ["_chosen", "_data"], () => {
    // A page with no Python has a fixed list of sets. A kernel sends each set when it is asked for.
    const data = model.get("_data");
    const questions = data.sets[Array.isArray(data.sets) ? presses() % data.sets.length : presses()];
    if (!questions) {
      onShow = null;
      summary.replaceChildren();
      return list.replaceChildren(tr("Drawing new questions. If none appear, run the cell again."));
    }
    if (onShow !== presses()) {
      [onShow, views] = [presses(), []];
      list.replaceChildren();
      summary.replaceChildren();
    }
    for (const [i, question] of questions.entries()) {
      if (!views[i]) {
        const title = tr("Question {number} of {all}", { number: i + 1, all: questions.length });
        views[i] = reviewQuestion(question, title, data, (typed) => commit(model, "_chosen", { ...chosen(), [keyOf(question)]: typed }));
        list.append(views[i].element);
      }
      const typed = chosen()[keyOf(question)];
      if (typed === undefined) return;
      if (views[i].typed !== typed) views[i].settle((views[i].typed = typed));
    }
    const missed = questions.filter((question) => faultInReview(question, chosen()[keyOf(question)], data) !== null);
    summary.replaceChildren(...reviewSummary(questions, missed));
  });
}

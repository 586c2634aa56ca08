// The page of results, from the passages of both editions.
import { html } from "../../../../lessonlib/widgets/static/draw.js";
import { tr } from "../../../../lessonlib/widgets/static/words.js";
import { ranked } from "./ranking.js";

const MOST_RESULTS = 60;

function excerpt(text, { phrase, words }) {
  const sought = new RegExp(`(${(phrase.test(text) ? [phrase] : words).map(({ source }) => source).join("|")})`, "iu");
  const from = Math.max(text.search(sought) - 60, 0);
  const shown = (from ? "…" : "") + text.slice(from, from + 220) + (text.length > from + 220 ? "…" : "");
  return shown.split(sought).map((part, i) => (i % 2 ? html("mark", {}, part) : part));
}

export function showResults() {
  const place = document.querySelector("#search-results");
  const query = (new URLSearchParams(location.search).get("q") ?? "").trim().slice(0, 200);
  if (!place || !query) return;
  document.querySelectorAll("input[type=search]").forEach((field) => (field.value = query));
  document.querySelector(".language-switch").search = location.search;
  const languages = document.documentElement.lang.startsWith("en") ? ["en", "zh"] : ["zh", "en"];
  const [here, there] = ranked(languages.map((language) => LESSONLIB_PASSAGES[language]), query);
  const found = [...here, ...there.map((passage) => ({ ...passage, isInOther: true }))];
  const item = ({ page, anchor, title, heading, text, query, isInOther }) =>
    html("li", {}, html("a", { href: `${isInOther ? place.dataset.other : ""}${page}.html#${anchor}` }, heading === title ? title : `${title} › ${heading}`), html("p", {}, excerpt(text, query)));
  const counts = { found: found.length, shown: Math.min(found.length, MOST_RESULTS) };
  place.append(
    html("p", { role: "status" }, found.length ? tr("Passages found: {found}. Shown: {shown}.", counts) : tr("No passage holds all of that. Try fewer or shorter words.")),
    html("ul", {}, found.slice(0, MOST_RESULTS).map(item)),
  );
}

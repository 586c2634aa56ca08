// Search the passages of both editions. Any part of a word will do, since Chinese has no spaces.
import { html } from "../../../../lessonlib/widgets/static/draw.js";
import { tr } from "../../../../lessonlib/widgets/static/words.js";

const MOST_RESULTS = 60;
const folded = (text) => text.toLowerCase().replaceAll("’", "'");

function* matches(index, terms, folder) {
  for (const [page, passages] of Object.entries(index)) {
    for (const [anchor, heading, text, stressed] of passages) {
      const has = (words) => terms.every((term) => folded(words).includes(term));
      if (!has(text)) continue;
      // First where the words are a heading or are defined, then where they stand together.
      const rank = 2 * has(stressed) + folded(text).includes(terms.join(" "));
      yield { href: `${folder}${page}.html#${anchor}`, title: passages[0][2], heading, text, rank };
    }
  }
}

function excerpt(text, terms) {
  const from = Math.max(folded(text).indexOf(terms[0]) - 60, 0);
  const shown = (from ? "…" : "") + text.slice(from, from + 220) + (text.length > from + 220 ? "…" : "");
  const anyTerm = new RegExp(`(${terms.map((term) => term.replace(/[^\p{L}\p{N}]/gu, ".")).join("|")})`, "i");
  return shown.split(anyTerm).map((part, i) => (i % 2 ? html("mark", {}, part) : part));
}

export function showResults() {
  const place = document.querySelector("#search-results");
  const query = (new URLSearchParams(location.search).get("q") ?? "").trim().slice(0, 200);
  if (!place || !query) return;
  document.querySelectorAll("input[type=search]").forEach((field) => (field.value = query));
  document.querySelector(".language-switch").search = location.search;
  const terms = folded(query).split(/\s+/).map((term) => term.replace(/(?<=[a-z]{3}[^su])s$/, "")); // no plurals
  const own = document.documentElement.lang.slice(0, 2);
  const [here, there] = [own, own === "en" ? "zh" : "en"].map((language, i) =>
    [...matches(LESSONLIB_PASSAGES[language], terms, i ? place.dataset.other : "")].sort((a, b) => b.rank - a.rank));
  const found = [...here, ...there];
  const item = ({ href, title, heading, text }) =>
    html("li", {}, html("a", { href }, heading === title ? title : `${title} › ${heading}`), html("p", {}, excerpt(text, terms)));
  const counts = { found: found.length, shown: Math.min(found.length, MOST_RESULTS) };
  place.append(
    html("p", { role: "status" }, found.length ? tr("Passages found: {found}. Shown: {shown}.", counts) : tr("No passage holds all of that. Try fewer or shorter words.")),
    html("ul", {}, found.slice(0, MOST_RESULTS).map(item)),
  );
}

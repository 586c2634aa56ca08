// The passages that answer a query, best first. search.py and terms.py make the index.
import { holds, nameKey, parsedQuery, readings } from "./query.js";

const isLesson = (page) => /^notebooks\/\d/.test(page);
const DEFINES = 8; // the rank of a passage whose heading or bold words are the query

function passagesIn(pages, query) {
  const found = pages.flatMap(([page, { passages }]) => {
    const here = passages.filter(([, , text]) => holds(text, query));
    return here.map(([anchor, heading, text, stressed]) => {
      const isNamed = stressed.some((words) => nameKey(words) === query.key);
      const isCode = Boolean(query.code) && text.includes(query.code); // and not just the same words
      const rank = DEFINES * isNamed + 5 * isCode + 4 * stressed.some((words) => holds(words, query)) + 2 * query.whole.test(text) + query.phrase.test(text);
      // Among equals a lesson comes first, and of lessons the one that says most about it.
      return { page, anchor, title: passages[0][2], heading, text, query, rank: rank + (isLesson(page) ? 0.9 - 0.5 / here.length : 0) };
    });
  });
  return found.sort((a, b) => b.rank - a.rank);
}

// How surely a term of the glossary or the API is what was asked for. Above 2, the query is one of its names.
function sureness({ names, text }, query) {
  const rank = names.findIndex((some) => some.some((name) => nameKey(name) === query.key));
  if (rank >= 0) return 5 - rank;
  return query.words.length > 1 && holds(names[0].join(" "), query) ? 2 : Number(query.whole.test(text));
}

// Where the course teaches what was asked for, and then where it defines it. Either edition may know the name.
function taught(editions, query, isDefined) {
  const terms = editions.flatMap((index) => Object.entries(index).flatMap(([page, { terms }]) =>
    terms.map((term, number) => ({ ...term, page, number, sure: sureness(term, query) }))));
  const surest = Math.max(0, ...terms.map(({ sure }) => sure));
  const [term, ...rivals] = terms.filter(({ sure }) => sure === surest);
  const isDoubtful = isDefined || rivals.some(({ lesson }) => lesson !== term.lesson);
  if (!surest || (surest <= 2 && isDoubtful)) return [];

  const own = Object.entries(editions[0]);
  const lesson = own.filter(([page]) => page.startsWith(`notebooks/${term.lesson}_`));
  const entry = editions[0][term.page]?.terms[term.number];
  const otherNames = (entry ?? term).names.slice(0, 2).flat().map(parsedQuery).filter(Boolean);
  const [named, ...byOtherNames] = [query, ...otherNames].map((name) => passagesIn(lesson, name)[0]);
  const at = (page, anchor) => {
    const { passages } = editions[0][page];
    const [, heading, text] = passages.find(([id]) => id === anchor);
    return { page, anchor, title: passages[0][2], heading, text, query };
  };
  const opening = lesson.map(([page, { passages }]) => at(page, passages[0][0]))[0];
  const best = named ?? byOtherNames.filter(Boolean).sort((a, b) => b.rank - a.rank)[0] ?? opening;
  return [best, entry && at(term.page, entry.anchor)].filter(Boolean);
}

// The entries of the API reference for a name in code, such as Sweep.from_scores(y, score). Only one edition has them.
function documented(editions, typed, query) {
  const name = typed.normalize("NFKC").match(/^`?(?:ll\.|lessonlib\.)?([\w.]+)(\(.*)?`?$/)?.[1];
  if (!name || !/[._A-Z]/.test(name)) return [];
  const ending = `.${name.replace(/^\./, "").toLowerCase()}`;
  return editions.flatMap((index, edition) => Object.entries(index).flatMap(([page, { passages }]) =>
    passages.filter(([anchor]) => page.startsWith("api/") && anchor.toLowerCase().endsWith(ending)).map(([anchor, , text]) =>
      ({ page, anchor, title: passages[0][2], heading: anchor.replace("lessonlib.", ""), text, query, isInOther: edition > 0 }))));
}

function rankedFor(editions, typed) {
  const query = parsedQuery(typed);
  if (!query) return [[], []];
  const [here, there] = editions.map((index) => passagesIn(Object.entries(index), query));
  const first = taught(editions, query, here.some(({ page, rank }) => isLesson(page) && rank >= DEFINES));
  const notIn = (shown) => (a) => !shown.some((b) => a.page === b.page && a.anchor === b.anchor);
  const entries = documented(editions, typed, query).filter(notIn(first));
  return [[...first, ...entries, ...here.filter(notIn([...first, ...entries]))], there.filter(notIn(entries))];
}

// `editions` are the reader's own index and the other. Each gives a list of passages.
export function ranked(editions, typed) {
  for (const reading of readings(typed)) {
    const found = rankedFor(editions, reading);
    if (found.flat().length) return found;
  }
  return [[], []];
}

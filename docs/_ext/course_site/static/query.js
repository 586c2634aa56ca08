// What a reader types, as patterns that don't mind spaces, dashes, capitals, plurals or -ise and -ize.

const GAP = "[\\s\\p{Pd}−_'’]";
const WORD = new RegExp(`\\p{sc=Han}+|(?:(?!${GAP})\\P{sc=Han})+`, "gu");
const singular = (word) => word.replace(/(?<=[a-z]{3}[^sui])s$/, "");

// The words that only make a question of a topic, as in "What is recall?" and 什么是召回率.
const ASKING = new RegExp([
  "^(what|how|why|where|when)(['’]s| (is|are|does|do|to|can|should))( (i|you|we))?( (a|an|the))? ",
  "^(define|explain|(the )?(meaning|definition) of) | means?(?=\\W*$)",
  "请问|为什么|什么是|什么叫做?|何为|如何|怎么样?|怎样|(是|指的?是?)什么(意思)?|什么意思|的(意思|定义|含义)|[吗呢](?=\\P{L}*$)",
].join("|"), "giu");
const JOINING = /^([的和与或是有在]|什么|区别|关系)$/;

// Ways to read what was typed, best first. Chinese has no spaces, so the last way splits it into words.
export function readings(typed) {
  const topic = typed.replace(ASKING, " ").trim() || typed;
  const split = (run) => (Intl.Segmenter ? [...new Intl.Segmenter("zh", { granularity: "word" }).segment(run)].map(({ segment }) => segment) : [run]);
  const inWords = topic.replace(/\p{sc=Han}+/gu, (run) => ` ${split(run).filter((word) => !JOINING.test(word)).join(" ")} `);
  return [...new Set([topic, typed, inWords])];
}

// Two names are the same if this is.
export const nameKey = (name) => singular(name.normalize("NFKC").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "")).replaceAll("z", "s");

// The words in this order. They start where a word does, so AP is not found in "happen".
function pattern(words, isWhole) {
  const letter = (c) => (/[sz]/.test(c) ? "[sz]" : c.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&"));
  const text = words.join("");
  const isShort = /^[a-z0-9]{1,3}$/.test(text);
  const inside = (word) => [...word].map(letter).join(/^[a-z]{1,4}$/.test(word) ? "-?" : `${GAP}?`);
  const start = /^[a-z0-9]/.test(text) ? "(?<![a-z0-9])" : "";
  const end = (isWhole || isShort) && /[a-z0-9]$/.test(text) ? `${text.length > 1 ? "s?" : ""}(?![a-z0-9])` : "";
  return new RegExp(start + words.map(inside).join(`s?${GAP}{0,3}`) + end, "iu");
}

export function parsedQuery(typed) {
  const words = (typed.normalize("NFKC").toLowerCase().replace(/\(\s*\)|[`"“”?？]|['’](?=s\b)/g, "").match(WORD) ?? []).map(singular);
  const code = typed.match(/\w+_\w+/)?.[0]; // a name such as best_threshold
  return words.length ? { key: nameKey(typed), code, words: words.map((word) => pattern([word])), phrase: pattern(words), whole: pattern(words, true) } : null;
}

export const holds = (text, query) => query.phrase.test(text) || query.words.every((word) => word.test(text));

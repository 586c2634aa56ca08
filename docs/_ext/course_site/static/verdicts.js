// The verdict on an answer of a few numbers or words. This follows lessonlib/exercises/checking/
// (calculation.py, answers.py and words.py), and tests/browser/test_site_checker.py compares the two.
import { tr } from "../../../../lessonlib/widgets/static/words.js";

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/;

// Text such as "4/6", "67%" or "undefined" as a number, and other text as a word.
function readAnswer(typed) {
  const text = typed.replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC")).replaceAll("−", "-").toLowerCase();
  const digits = text.replace(/\s/g, "");
  const [above, below, ...more] = digits.replaceAll("%", "/100").split("/");
  const divisor = below || "1";
  if (!more.length && NUMBER.test(above) && NUMBER.test(divisor) && Number(divisor)) return above / divisor;
  if (["undefined", "无定义", "0/0", "nan"].includes(digits)) return NaN;
  return text.replaceAll("’", "'").trim().split(/\s+/).join("_");
}

const isClose = (a, b, least = 0) =>
  Number.isFinite(a - b) && Math.abs(a - b) <= Math.max(1e-6 * Math.max(Math.abs(a), Math.abs(b)), least);
const halfToEven = (x) => (Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x));

// Is `given` what is left of `exact`, rounded or cut short to `fewest` decimals or more?
function isRounding(exact, given, fewest = 0) {
  const allowed = [exact];
  for (let digits = fewest; digits < fewest + 8; digits++) {
    const scaled = Number((exact * 10 ** digits).toFixed(6));
    const wholes = [halfToEven(scaled), Math.trunc(scaled), Math.trunc(scaled + 0.5 * Math.sign(scaled))];
    allowed.push(...wholes.map((whole) => whole / 10 ** digits));
  }
  return allowed.some((value) => isClose(value, given));
}

function isSame(expected, given) {
  if (Math.abs(expected - Math.round(expected)) < 1e-9) return isClose(expected, given, 1e-9);
  return isRounding(expected, given, Math.max(0, 1 - Math.floor(Math.log10(Math.abs(expected)))));
}

function faultInNumber(expected, given, slips, unknown) {
  if (isClose(expected, given, 1e-9)) return null;
  const gap = Number.isInteger(expected) ? Infinity : Math.abs(given / expected - 1);
  const slip = slips.find(([made]) => isSame(made, given))?.[1];
  const isNear = gap < 0.01 || (gap < 0.03 && isRounding(halfToEven(1000 * expected) / 1000, given, 2));
  if (isSame(expected, given) || (isNear && !slip)) {
    if (!slips.some(([made]) => isRounding(made, given))) return null;
    return tr("that could be right, but a common mistake rounds to it too. Give another digit.");
  }
  if (gap < 1 && isRounding(expected, given)) {
    const other = slip ? tr("a slip: {slip}", { slip }) : tr("another quantity that happens to lie close by.");
    return tr("that may be rounded too far, so give another digit or two. Or it may be {other}", { other });
  }
  if (slip) return slip;
  if (gap < 0.03) return tr("close. Keep more digits along the way, and check what goes into each step.");
  if (!isSame(expected, given / 100)) return unknown;
  return tr('is that a percentage? Then divide it by 100, or write it as "{given:g}%".', { given: Number(given.toPrecision(6)) });
}

// Which of the `known` answers a word is, in any ordinary wording.
function meant(word, known, { word: letters, negation, wordings }) {
  const text = (word.match(new RegExp(letters, "g")) ?? []).join(" ");
  const reworded = Object.keys(wordings).find((answer) => known.includes(answer) && new RegExp(wordings[answer]).test(text));
  const named = known.filter((answer) => ` ${text} `.includes(` ${answer.replaceAll("_", " ")} `));
  return reworded ?? (named.length === 1 && !new RegExp(negation).test(text) ? named[0] : word);
}

function faultIn({ expected, slips }, typed, patterns) {
  const given = readAnswer(typed);
  if (typeof given !== typeof expected) {
    const kind = typeof expected === "number" ? tr("one number") : tr("one of the names");
    return tr("this should be {kind}, but it is {given}.", { kind, given: typed });
  }
  const unknown = tr("{given} isn't it. Try the hint below.", { given: typed });
  if (typeof expected === "number") return faultInNumber(expected, given, slips, unknown);
  const word = meant(given, [expected, ...slips.map(([made]) => made)], patterns);
  return word === expected ? null : (new Map(slips).get(word) ?? unknown);
}

// `typed` holds the text in each field, by its name. Gives a status, and a remark on each part.
export function judge({ parts, patterns }, typed) {
  const faults = [];
  const remarks = parts.map((part) => {
    if (!typed[part.name]) return tr("not tried yet.");
    const fault = faultIn(part, typed[part.name], patterns);
    if (!fault) return tr("right.");
    faults.push(fault);
    return faults.indexOf(fault) < faults.length - 1 ? tr("the same goes here.") : fault;
  });
  const isWhole = parts.every((part) => typed[part.name]);
  return { status: faults.length ? "wrong" : isWhole ? "right" : "not tried", remarks };
}

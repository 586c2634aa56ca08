// Read a typed answer, and judge a number. This follows answers.py and nearness.py in
// lessonlib/exercises/checking/, and tests/browser/test_site_checker.py compares the two.
import { tr } from "./words.js";

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/;
const UNDEFINED_IN_CHINESE = "\u65e0\u5b9a\u4e49";

// Text such as "4/6", "67%" or "undefined" as a number, and other text as a word.
export function readAnswer(typed, { inNumbers }) {
  const text = typed.replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC")).replaceAll("−", "-").toLowerCase();
  const digits = inNumbers.reduce((so, [pattern, standard]) => so.replace(new RegExp(pattern, "g"), standard), text);
  const [above, below, ...more] = digits.split("/");
  const divisor = below || "1";
  if (!more.length && NUMBER.test(above) && NUMBER.test(divisor) && Number(divisor)) return above / divisor;
  if (["undefined", UNDEFINED_IN_CHINESE, "0/0", "nan"].includes(digits)) return NaN;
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

export function isSame(expected, given) {
  if (Math.abs(expected - Math.round(expected)) < 1e-9) return isClose(expected, given, 1e-9);
  return isRounding(expected, given, Math.max(0, 1 - Math.floor(Math.log10(Math.abs(expected)))));
}

// Python can't tell 0.070 from 0.07, so count the zeros that the right answer has too.
function decimalsIn(expected, given) {
  const agree = [0, 1, 2, 3, 4, 5, 6, 7].filter((d) => Math.abs(expected - given) < 0.5 / 10 ** d - 1e-12);
  return isSame(expected, given) ? Math.max(0, ...agree) : 0;
}

export function faultInNumber({ expected, slips, reached, within, mostDrift }, given, unknown) {
  if (isClose(expected, given, 1e-9)) return null;
  const gap = Number.isInteger(expected) ? Infinity : Math.abs(given / expected - 1);
  const alike = slips.filter(([made]) => isSame(made, given));
  const slip = alike.sort(([a], [b]) => Math.abs(a - given) - Math.abs(b - given))[0]?.[1];
  const isExplained =
    gap < within ||
    (gap < mostDrift && reached.some((value) => isSame(value, given))) ||
    (gap < 0.03 && isRounding(halfToEven(1000 * expected) / 1000, given, 2));
  if (isSame(expected, given) || (isExplained && !slip)) {
    if (!slips.some(([made]) => isRounding(made, given, decimalsIn(expected, given)))) return null;
    return tr("that could be right, but a common mistake rounds to it too. Give another digit.");
  }
  const isTooRound = gap < 1 && isRounding(expected, given);
  if (slip) return isTooRound ? tr("{slip} Or, if you only rounded, give another digit or two.", { slip }) : slip;
  if (isTooRound) return tr("that may be rounded too far, so give another digit or two. Or it may be another quantity that happens to lie close by.");
  if (gap < 0.03) return tr("close. Keep more digits along the way, and check what goes into each step.");
  if (Math.abs(expected) > 1 || !isSame(expected, given / 100)) return unknown;
  return tr('is that a percentage? Then divide it by 100, or write it as "{given:g}%".', { given: Number(given.toPrecision(6)) });
}

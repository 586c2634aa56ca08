// The verdict on an answer of a few numbers or words. This follows calculation.py and words.py in
// lessonlib/exercises/checking/, and tests/browser/test_site_checker.py compares the two.
import { faultInNumber, isSame, readAnswer } from "../../../../lessonlib/widgets/static/numbers.js";
import { tr } from "../../../../lessonlib/widgets/static/words.js";

// Which of the `known` answers a word is, in any ordinary wording.
function meant(word, known, { word: letters, negation, wordings }) {
  let text = (word.match(new RegExp(letters, "g")) ?? []).join(" ");
  if (known.some((answer) => answer.includes("sulf"))) text = text.replaceAll("sulph", "sulf");
  const reworded = Object.keys(wordings).find((answer) => known.includes(answer) && new RegExp(wordings[answer]).test(text));
  const named = known.filter((answer) => ` ${text} `.includes(` ${answer.replaceAll("_", " ")} `));
  return reworded ?? (named.length === 1 && !new RegExp(negation).test(text) ? named[0] : word);
}

function faultIn(part, typed, patterns) {
  const { expected, slips } = part;
  const given = readAnswer(typed, patterns);
  if (typeof given !== typeof expected) {
    if (typeof expected === "string") return tr("this should be {kind}, but it is {given}.", { kind: tr("one of the names"), given: typed });
    return tr("this should be one number, but it is {given}. Write it with no commas or units, as in 1234.5, 0.41 or 2/7.", { given: typed });
  }
  const unknown = tr("{given} is not right. Try the hint below.", { given: typed });
  if (typeof expected === "number") return faultInNumber(part, given, unknown);
  const word = meant(given, [expected, ...slips.map(([made]) => made)], patterns);
  if (word === expected) return null;
  return new Map(slips).get(word) ?? tr("{unknown} If you meant a name from the question, write it in full, as it is spelt there.", { unknown });
}

// Says so if this part and another hold each other's answers, and no known mistake explains either.
function swapped(part, parts, typed, patterns) {
  const isUnexplained = (one) => {
    const fault = typed[one.name] && faultIn(one, typed[one.name], patterns);
    return fault && !one.slips.some(([, message]) => fault.startsWith(message));
  };
  const fits = (a, b) => !faultIn(a, typed[b.name], patterns);
  const other = isUnexplained(part) && parts.findLast((one) => isUnexplained(one) && fits(one, part) && fits(part, one));
  return other && tr("this is the answer for `{other}`. The two have changed places.", { other: other.name });
}

// `typed` holds the text in each field, by its name. Gives a status, a remark on each part, and the
// positions of the parts that are `near`: accepted, with a remark that gives the exact value.
export function judge({ parts, patterns }, typed) {
  const faults = [];
  const near = [];
  const remarks = parts.map((part, i) => {
    if (!typed[part.name]) return tr("not tried yet.");
    const fault = swapped(part, parts, typed, patterns) || faultIn(part, typed[part.name], patterns);
    if (fault) {
      faults.push(fault);
      return faults.indexOf(fault) < faults.length - 1 ? tr("this has the same mistake.") : fault;
    }
    if (!part.exactly || isSame(part.expected, readAnswer(typed[part.name], patterns))) return tr("right.");
    near.push(i);
    return part.exactly;
  });
  const tried = parts.filter((part) => typed[part.name]).length;
  const status = faults.length ? "wrong" : tried === parts.length ? "right" : tried ? "unfinished" : "not tried";
  return { status, remarks, near };
}

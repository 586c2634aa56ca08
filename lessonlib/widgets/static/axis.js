// Where each threshold lies along an explorer's axis, from 0 to 1. plots/score_axis.py decides.
import { tr } from "./words.js";

const SCALE_NAMES = { log: tr(", on a log scale"), "log-odds": tr(", on a log-odds scale"), rank: tr(", spaced by rank") };
const SCALE_NOTES = {
  log: tr(" The scores have a long tail, so the axis is on a log scale."),
  "log-odds": tr(" The probabilities crowd near 0 or 1, so the axis is on a log-odds scale."),
  rank: tr(" The scores are crowded, so the axis is spaced by rank: equal steps pass equal shares of the cases, which flattens any peak."),
};

// A threshold in the column's own terms. A report negates a score that is low in the positives, and
// numbers the grades of a score in words.
export function ownTerms({ sign = 1, grades = [] }, threshold) {
  if (!grades.length) return String(sign * threshold + 0).replace("Infinity", "∞");
  const lowest = sign > 0 ? 0 : 1 - grades.length;
  return grades[sign * Math.max(Math.ceil(threshold), lowest) + 0] ?? tr("none of the grades");
}

export function scoreAxis(data) {
  const { scores, places, scale, is_squeezed: isSqueezed } = data.axis;
  function at(threshold) {
    let [low, high] = [0, scores.length - 1];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      [low, high] = scores[middle] <= threshold ? [middle, high] : [low, middle];
    }
    return places[low] + ((threshold - scores[low]) / (scores[high] - scores[low])) * (places[high] - places[low]);
  }
  const grades = data.grades?.map((_, i) => data.sign * i).filter((t) => at(t) > -1e-6 && at(t) < 1);
  const ticks = (grades?.length ? grades : data.axis.ticks).map((t) => ({ x: at(t), text: ownTerms(data, t) })).sort((a, b) => a.x - b.x);
  const apart = (some, letters) => some.slice(1).every(({ x, text }, i) => (x - some[i].x) * letters > (text.length + some[i].text.length) / 2 + 1);
  return {
    at,
    name: SCALE_NAMES[scale] ?? (isSqueezed ? tr(", ends squeezed") : ""),
    note: (SCALE_NOTES[scale] ?? "") + (isSqueezed ? tr(" A few far-out scores are squeezed in at the ends.") : ""),
    // Every tick, or every second or third, as fits an axis that is so many letters long.
    ticks: (letters) => ticks.map((_, n) => ticks.filter((_, i) => i % (n + 1) === 0)).find((some) => apart(some, letters)) ?? [],
  };
}

// The scores of the two classes, cut into the four counts by a threshold that can be dragged.
// Horizontal positions are percentages, so the strip fits any width without shrinking its text.
import { caseShape, html, indexOfLeast, showCount, svg } from "./draw.js";
import { tr } from "./words.js";

const ROW = 62;
const CELL_NAMES = { tp: tr("hits"), fn: tr("misses"), fp: tr("false alarms"), tn: tr("correct rejections") };

// A threshold in the column's own terms. A report negates a score that is low in the positives, and
// numbers the grades of a score in words.
export function ownTerms({ sign = 1, grades = [] }, threshold) {
  if (!grades.length) return String(sign * threshold + 0).replace("Infinity", "∞");
  const lowest = sign > 0 ? 0 : 1 - grades.length;
  return grades[sign * Math.max(Math.ceil(threshold), lowest) + 0] ?? tr("none of the grades");
}

// `stops` are the thresholds on offer, ascending, each with its exact counts.
export function scoreStrip(data, axis, stops, choose) {
  const inset = (x) => Math.min(Math.max(0.04 + 0.92 * x, 0.005), 0.995);
  const share = (score) => inset(axis.at(score));
  const at = (score) => `${100 * share(score)}%`;

  const grades = data.grades?.map((_, i) => data.sign * i).filter((t) => data.ticks[0] <= t && t <= data.ticks.at(-1));
  const ticks = grades?.length ? grades : axis.ticks;

  const dots = (name, side) =>
    data.cases[name].map(([score, height]) =>
      svg("svg", { x: at(score), y: ROW * (1 + side * height), "data-case": name }, caseShape(side < 0)),
    );

  // The bar under the line is cut in two, with exact counts, so no case is drawn on the wrong side.
  const bars = (cell, stop) => {
    const cut = { ...stop, x: Math.min(Math.max(axis.at(stop.threshold), 0), 1) };
    const [left, right] = [-1, 1].map((side) => axis.edges.filter((edge) => side * (edge.x - cut.x) > 1e-9));
    const between = (edges) => edges.slice(1).map((end, i) => ({ start: edges[i].x, width: end.x - edges[i].x, count: edges[i][cell] - end[cell] }));
    const density = ({ count, width }) => count / Math.max(width, 0.005);
    const tallest = Math.max(...between(axis.edges).map(density));
    const pieces = between([...left, cut, ...(right.length ? right : [{ x: 1.025, tp: 0, fp: 0 }])]);
    return pieces.filter(({ count }) => count > 1e-9).map((piece) => {
      const height = Math.max(Math.min(density(piece) / tallest, 1) * (ROW - 6), 1.5);
      return svg("rect", {
        x: `${100 * inset(piece.start)}%`,
        width: `${92 * Math.max(piece.width - 0.002, piece.width / 2)}%`,
        y: cell === "tp" ? ROW - height : ROW,
        height,
        class: cell === "tp" ? "ll-positive" : "ll-negative",
        "data-cases": piece.count,
      });
    });
  };
  const marks = svg("g", {}, data.cases ? [dots("positives", -1), dots("negatives", 1)] : []);

  const shade = svg("rect", { y: 0, height: 2 * ROW, class: "ll-flagged" });
  const handle = svg(
    "svg",
    { class: "ll-handle" },
    svg("line", { y1: 0, y2: 2 * ROW }),
    svg("rect", { x: -12, y: ROW - 9, width: 24, height: 18, rx: 9 }),
    svg("path", { d: `M-3,${ROW - 4} l-4,4 l4,4 M3,${ROW - 4} l4,4 l-4,4` }),
  );
  let now = stops[0];
  let touch = null; // where a finger came down, until it is plain that it isn't scrolling

  const drag = (event) => {
    const box = control.getBoundingClientRect();
    const pointer = Math.min(Math.max((event.clientX - box.left) / box.width, 0), 1);
    const distance = (stop) => Math.abs(share(stop.threshold) - pointer);
    choose(pointer > 0.97 ? stops.at(-1) : stops[indexOfLeast(stops.map(distance))]);
  };

  // An arrow key moves to the next threshold that changes the counts.
  const same = (a, b) => a.tp === b.tp && a.fp === b.fp;
  const up = () => {
    const next = stops.find((stop) => stop.threshold > now.threshold && !same(stop, now));
    return next ? stops.findLast((stop) => same(stop, next)) : now;
  };
  const down = () => stops.findLast((s) => s.threshold < now.threshold && !same(s, now)) ?? now;
  const moved = (stop) => axis.at(stop.threshold) - axis.at(now.threshold);
  const keys = {
    ArrowRight: up,
    ArrowUp: up,
    ArrowLeft: down,
    ArrowDown: down,
    PageUp: () => stops.find((s) => moved(s) >= 0.0999) ?? stops.at(-1),
    PageDown: () => stops.findLast((s) => moved(s) <= -0.0999) ?? stops[0],
    Home: () => stops[0],
    End: () => stops.at(-1),
  };

  const control = html(
    "div",
    {
      class: "ll-strip",
      role: "slider",
      tabindex: 0,
      "aria-label": tr("Threshold"),
      "aria-valuemin": stops[0].threshold,
      "aria-valuemax": stops.at(-1).threshold,
      onpointerdown: (event) => {
        if (event.button !== 0) return;
        control.setPointerCapture(event.pointerId);
        control.focus({ preventScroll: true });
        touch = event.pointerType === "touch" ? event : null;
        if (!touch) drag(event);
      },
      onpointermove: (event) => {
        if (!control.hasPointerCapture(event.pointerId)) return;
        if (touch && Math.abs(event.clientX - touch.clientX) > 8 + Math.abs(event.clientY - touch.clientY)) touch = null;
        if (!touch) drag(event);
      },
      onclick: (event) => touch && drag(event), // a tap; a scroll ends in no click
      onkeydown: (event) => {
        if (!keys[event.key]) return;
        event.preventDefault();
        event.stopPropagation();
        choose(keys[event.key]());
      },
    },
    svg(
      "svg",
      { width: "100%", height: 2 * ROW + 20 },
      shade,
      svg("rect", { width: "100%", height: 2 * ROW, class: "ll-frame" }),
      marks,
      svg("line", { x2: "100%", y1: ROW, y2: ROW, class: "ll-frame" }),
      ticks.map((t) => svg("text", { x: at(t), y: 2 * ROW + 15, "text-anchor": "middle" }, ownTerms(data, t))),
      handle,
    ),
  );

  const counts = {};
  const cell = (name) => {
    counts[name] = html("b", { "data-count": name });
    return html("span", {}, `${name.toUpperCase()} `, counts[name], html("small", {}, CELL_NAMES[name]));
  };
  const cells = (left, name, positive, total, right) => {
    const shape = svg("svg", { viewBox: "-8 -8 16 16", width: 12, height: 12 }, caseShape(positive));
    const middle = html("span", {}, shape, ` ${showCount(total)} ${name}`);
    return html("div", { class: "ll-cells" }, cell(left), middle, cell(right));
  };

  return {
    element: html(
      "div",
      {},
      cells("fn", tr("positives"), true, data.positives, "tp"),
      control,
      cells("tn", tr("negatives"), false, data.negatives, "fp"),
    ),
    show(stop) {
      now = stop;
      if (axis.edges) marks.replaceChildren(...bars("tp", stop), ...bars("fp", stop));
      handle.setAttribute("x", at(stop.threshold));
      shade.setAttribute("x", at(stop.threshold));
      shade.setAttribute("width", `${100 - 100 * share(stop.threshold)}%`);
      const within = Math.min(Math.max(stop.threshold, stops[0].threshold), stops.at(-1).threshold);
      control.setAttribute("aria-valuenow", within);
      control.setAttribute("aria-valuetext", tr("{at}, flags {flagged}", { at: ownTerms(data, stop.threshold), flagged: showCount(stop.tp + stop.fp) }));
      for (const name in counts) counts[name].textContent = showCount(stop[name]);
    },
  };
}

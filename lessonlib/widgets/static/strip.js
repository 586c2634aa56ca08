// The scores of the two classes, cut into the four counts by a threshold that can be dragged.
// Horizontal positions are percentages, so the strip fits any width without shrinking its text.
import { ownTerms } from "./axis.js";
import { caseShape, html, indexOfLeast, showCount, svg } from "./draw.js";
import { watchTouches } from "./touch.js";
import { tr } from "./words.js";

const ROW = 62;
const CELL_NAMES = { tp: tr("hits"), fn: tr("misses"), fp: tr("false alarms"), tn: tr("correct rejections") };

// The bars of one class, with its `flagged` cases to the right of the line and the rest to the left.
// A piece is never squeezed taller than its bar, but moves aside instead, as in plots/bars.py.
function cutBars({ starts, width, cases, full_height: fullHeight }, line, flagged) {
  let beyond = cases.reduce((sum, count) => sum + count);
  const nothing = 1e-12 * beyond;
  return starts.flatMap((near, i) => {
    beyond -= cases[i];
    const right = Math.min(Math.max(flagged - beyond, 0), cases[i]);
    const [far, reach] = [near + width, (width * right) / cases[i]];
    const pieces = [
      { count: cases[i] - right, start: Math.min(near, line + reach - width), end: Math.min(far, line) },
      { count: right, start: Math.max(near, line), end: Math.max(far, line + reach) },
    ];
    return pieces.filter(({ count }) => count > nothing)
      .map((piece) => ({ ...piece, height: Math.min(((piece.count / fullHeight) * width) / (piece.end - piece.start), 1) }));
  });
}

// `stops` are the thresholds on offer, ascending, each with its exact counts.
export function scoreStrip(data, axis, stops, choose) {
  const inset = (x) => Math.min(Math.max(0.04 + 0.92 * x, 0.005), 0.995);
  const share = (score) => inset(axis.at(score));
  const at = (score) => `${100 * share(score)}%`;

  const dots = (name, side) =>
    data.cases[name].map(([score, height]) =>
      svg("svg", { x: at(score), y: ROW * (1 + side * height), "data-case": name }, caseShape(side < 0)),
    );

  const tallest = data.bars && Math.max(data.bars.positives.full_height, data.bars.negatives.full_height);
  const scaled = (name, sameScale) => (sameScale ? { ...data.bars[name], full_height: tallest } : data.bars[name]);
  const bars = (name, stop, sameScale) => {
    const line = (share(stop.threshold) - 0.04) / 0.92;
    return cutBars(scaled(name, sameScale), line, name === "positives" ? stop.tp : stop.fp).map(({ count, start, end, height }) => {
      const pixels = Math.max(height * (ROW - 6), 1.5);
      return svg("rect", {
        x: `${4 + 92 * start}%`,
        width: `${92 * Math.max(end - start - 0.002, (end - start) / 2)}%`,
        y: name === "positives" ? ROW - pixels : ROW,
        height: pixels,
        class: name === "positives" ? "ll-positive" : "ll-negative",
        "data-cases": count,
      });
    });
  };
  const towers = (name, y, sameScale) => {
    const { starts, width, cases, full_height: fullHeight } = scaled(name, sameScale);
    return starts.flatMap((start, i) => {
      const beside = start < 0.5 ? { x: `${4 + 92 * (start + width)}%`, dx: 3 } : { x: `${4 + 92 * start}%`, dx: -3, "text-anchor": "end" };
      return cases[i] > fullHeight ? svg("text", { ...beside, y }, tr("{cases}, cut short", { cases: showCount(cases[i]) })) : [];
    });
  };
  const marks = svg("g", {}, data.cases ? [dots("positives", -1), dots("negatives", 1)] : []);

  const cutShort = svg("g");
  let drawnScale; // These marks change with the scale, and not with the threshold.
  const labels = svg("g");
  const label = (pixels) => {
    const underBar = data.grades?.length && data.bars ? data.axis.own_bar / 2 : 0;
    labels.replaceChildren(...axis.ticks((0.92 * pixels) / 6.5).map(({ x, text }) =>
      svg("text", { x: `${100 * inset(x + underBar)}%`, y: 2 * ROW + 15, "text-anchor": "middle" }, text)));
  };

  const shade = svg("rect", { y: 0, height: 2 * ROW, class: "ll-flagged" });
  const handle = svg(
    "svg",
    { class: "ll-handle" },
    svg("line", { y1: 0, y2: 2 * ROW }),
    svg("rect", { x: -12, y: ROW - 9, width: 24, height: 18, rx: 9 }),
    svg("path", { d: `M-3,${ROW - 4} l-4,4 l4,4 M3,${ROW - 4} l4,4 l-4,4` }),
  );
  let now = stops[0];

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
        if (event.pointerType !== "touch") drag(event);
      },
      onpointermove: (event) => control.hasPointerCapture(event.pointerId) && !mayBeScrolling() && drag(event),
      onkeydown: (event) => {
        if (!keys[event.key]) return;
        event.preventDefault();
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
      cutShort,
      labels,
      handle,
    ),
  );

  const mayBeScrolling = watchTouches(control, drag, drag);

  label(600);
  new ResizeObserver(() => control.clientWidth && label(control.clientWidth)).observe(control);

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
    show(stop, sameScale) {
      now = stop;
      if (data.bars) marks.replaceChildren(...bars("positives", stop, sameScale), ...bars("negatives", stop, sameScale));
      if (data.bars && drawnScale !== Boolean(sameScale)) {
        drawnScale = Boolean(sameScale);
        cutShort.replaceChildren(...towers("positives", 17, sameScale), ...towers("negatives", 2 * ROW - 8, sameScale));
      }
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

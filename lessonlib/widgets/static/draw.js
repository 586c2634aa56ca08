// Elements, numbers and charts: what every explorer is drawn with.
// Strings are only ever added as text nodes, so nothing in the data can become markup.
import { tr } from "./words.js";

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity));
  return node;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function showRate(value) {
  if (Number.isNaN(value)) return tr("undefined");
  if (value === Infinity) return "∞";
  // As in Python: more digits where three would pass a rare event off as none.
  const gap = Math.min(Math.abs(value), Math.abs(1 - Math.abs(value)));
  if (gap > 1e-9 && gap < 0.01) return value.toFixed(1 - Math.floor(Math.log10(gap)));
  // Only a multiple of 1/16 can fall exactly half way, where Python rounds to the even digit.
  if (!Number.isInteger(value * 16)) return value.toFixed(3);
  const thousandths = value * 1000;
  return ((thousandths % 2 === 0.5 ? thousandths - 0.5 : Math.round(thousandths)) / 1000).toFixed(3);
}

const countFormat = new Intl.NumberFormat("en", { useGrouping: "min2", maximumFractionDigits: 3 });
export const showCount = (count) => countFormat.format(count);

export const indexOfLeast = (values) =>
  values.reduce((best, value, i) => (value < values[best] ? i : best), 0);

// A triangle for a positive and a circle for a negative, around the origin.
export const caseShape = (positive) =>
  positive
    ? svg("path", { d: "M0,-7 L7,6 L-7,6 Z", class: "ll-positive" })
    : svg("circle", { r: 6, class: "ll-negative" });

// A chart with fixed axes. `still` is drawn once; `draw(...)` replaces whatever moves.
// Each axis runs from its first tick to its last, unless `xRange` or `yRange` says otherwise.
export function chart({ name, xLabel, yLabel, xTicks = [0, 0.5, 1], yTicks = [0, 0.5, 1], xRange = xTicks, yRange = yTicks, xText = String, width = 270 }) {
  const [left, right, top, bottom] = [52, width - 20, 10, 200];
  const scale = (ticks, from, to) => (value) => {
    const share = (value - ticks[0]) / (ticks.at(-1) - ticks[0]);
    return from + (to - from) * Math.min(Math.max(share, 0), 1);
  };
  const [x, y] = [scale(xRange, left, right), scale(yRange, bottom, top)];
  const text = (attributes, words) => svg("text", { "text-anchor": "middle", ...attributes }, words);
  const label = (attributes, words) => text({ ...attributes, class: words.length > 22 ? "ll-long" : "" }, words);
  const [still, moving, title] = [svg("g"), svg("g"), html("div", { class: "ll-title" })];
  const area = { x: left, y: top, width: right - left, height: bottom - top };
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${width} 240`, role: "img", "aria-label": tr("{y} against {x}", { x: xLabel, y: yLabel }) },
    svg("rect", { ...area, class: "ll-frame" }),
    xTicks.map((t) => text({ x: x(t), y: bottom + 16, class: xTicks.length > 6 ? "ll-long" : "" }, xText(t))),
    yTicks.map((t) => text({ x: left - 5, y: y(t) + 4, "text-anchor": "end" }, t)),
    label({ x: (left + right) / 2, y: bottom + 35 }, xLabel),
    label({ transform: `translate(12,${(top + bottom) / 2}) rotate(-90)` }, yLabel),
    still,
    moving,
  );
  const defined = ([a, b]) => !Number.isNaN(a) && !Number.isNaN(b);
  const place = ([a, b]) => `${x(a).toFixed(1)},${y(b).toFixed(1)}`;
  // Whatever lies above the chart stops at its edge. The pen lifts there, or it would draw a plateau.
  const above = ([, b]) => b > yRange.at(-1);
  const stroke = (point, i, points) => (i === 0 || (above(point) && above(points[i - 1])) ? "M" : "L") + place(point);
  return {
    element: html("div", { class: "ll-chart", "data-chart": name, style: `max-width: ${1.2 * width}px` }, title, picture),
    title,
    still,
    area,
    place,
    draw: (...marks) => moving.replaceChildren(...marks.flat(Infinity)),
    line: (points, kind = "") => svg("path", { d: points.filter(defined).map(stroke).join(""), class: `ll-line ${kind}` }),
    marker: (a, b, kind = "", r = 5) =>
      defined([a, b])
        ? svg("circle", { cx: x(a), cy: y(b), r, class: `ll-marker ${kind}`, opacity: above([a, b]) ? 0.3 : 1 })
        : [],
    box: (a, b, width, height, kind) =>
      svg("rect", {
        x: x(a),
        y: y(b + height),
        width: x(a + width) - x(a),
        height: y(b) - y(b + height),
        class: kind,
      }),
  };
}

// Each point's height holds back to the point before it, as in the sum behind average precision.
export const steps = (points) =>
  points.flatMap(([a, b], i) => [[i ? points[i - 1][0] : a, b], [a, b]]);

export const key = (kind, words) => html("span", { class: `ll-key ${kind}` }, words);

export function rocChart() {
  const roc = chart({ name: "roc", xLabel: tr("False positive rate"), yLabel: tr("Recall") });
  roc.still.append(roc.line([[0, 0], [1, 1]], "ll-baseline"));
  return roc;
}

export const prChart = () => chart({ name: "pr", xLabel: tr("Recall"), yLabel: tr("Precision") });

// A named number, which tests and assistive tools can find by `data-rate`.
export const readout = (name, label, text) =>
  html("span", { class: "ll-readout" }, `${label} `, html("b", { "data-rate": name }, text));

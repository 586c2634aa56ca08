// The threshold explorer. Python sends exact counts for every threshold on offer; this only draws.
import { ownTerms, scoreAxis } from "./axis.js";
import { amountInput, button, checkbox, commit, follow, slider } from "./controls.js";
import { chart, html, key, prChart, readout, rocChart, showCount, showRate, steps } from "./draw.js";
import { RATES, caseCount, fbeta } from "./rates.js";
import { scoreStrip } from "./strip.js";
import { tr } from "./words.js";

const withinLimits = (stops, data) => stops.filter((_, i) => data.allowed?.[i] ?? true);

// A chart of something against the threshold, on the same axis as the scores.
function thresholdChart(axis, options) {
  const ticks = new Map(axis.ticks(21).map(({ x, text }) => [x, text]));
  return chart({ ...options, xLabel: tr("Threshold") + axis.name, xTicks: [...ticks.keys()], xRange: [0, 1], xText: (x) => ticks.get(x) });
}

// Each panel draws what stays still, and returns the function that moves the rest.
const PANELS = {
  roc(place, stops, data) {
    const roc = rocChart();
    const point = (c) => [RATES.fpr.of(c), RATES.recall.of(c)];
    roc.title.append(tr("ROC curve, "), readout("auc", "AUC", showRate(data.auc)), key("ll-baseline", tr("guessing")));
    roc.still.append(roc.line(stops.map(point)));
    place.append(roc.element);
    return (now) => roc.draw(roc.marker(...point(now)));
  },

  pr(place, stops, data) {
    const pr = prChart();
    const point = (c) => [RATES.recall.of(c), RATES.precision.of(c)];
    const prevalence = data.positives / (data.positives + data.negatives);
    const area = readout("average_precision", "AP", showRate(data.average_precision));
    pr.title.append(tr("PR curve, "), area, key("ll-baseline", tr("guessing")));
    pr.still.append(pr.line([[0, prevalence], [1, prevalence]], "ll-baseline"));
    pr.still.append(pr.line(steps(stops.map(point).reverse())));
    place.append(pr.element);
    return (now) => pr.draw(pr.marker(...point(now)));
  },

  rates(place, stops, data, model, axis) {
    const plot = thresholdChart(axis, { name: "rates", yLabel: tr("Value") });
    let curves;
    follow(model, ["beta"], () => {
      const beta = model.get("beta");
      curves = [[tr("precision"), "", RATES.precision.of], [tr("recall"), "ll-second", RATES.recall.of]];
      if (beta !== null) curves.push([`F${beta}`, "ll-third", (c) => fbeta(c, beta)]);
      plot.title.replaceChildren(...curves.map(([name, kind]) => key(kind, name)));
      plot.still.replaceChildren(
        ...curves.map(([, kind, of]) => plot.line(steps(stops.map((c) => [axis.at(c.threshold), of(c)])), kind)),
      );
    });
    place.append(plot.element);
    return (now) => plot.draw(curves.map(([, kind, of]) => plot.marker(axis.at(now.threshold), of(now), kind)));
  },

  cost(place, stops, data, model, axis, controls) {
    const cost = (c) => (model.get("fp_cost") * c.fp + model.get("fn_cost") * c.fn) / caseCount(c);
    const showCost = (mean) => (mean >= 1000 ? Math.round(mean).toLocaleString("en") : showRate(mean));
    let plot = { element: place.appendChild(html("div")) };
    let least, cheapest;
    const go = button("", () => commit(model, "threshold", cheapest.threshold));
    controls.append(amountInput(model, "fp_cost", tr("Cost of a false alarm")), amountInput(model, "fn_cost", tr("Cost of a miss")), go);
    follow(model, ["fp_cost", "fn_cost"], () => {
      const costs = stops.map(cost);
      const noModel = Math.min(costs[0], costs.at(-1));
      // A ceiling near the cost of using no model keeps the dip visible when the classes are imbalanced.
      const highest = Math.min(Math.max(...costs), 2.5 * noModel || Infinity) || 1;
      const top = Number((highest * 1.05).toPrecision(2));
      const old = plot.element;
      plot = thresholdChart(axis, { name: "cost", yLabel: tr("Cost a case"), yTicks: [0, top] });
      least = Math.min(...withinLimits(stops, data).map(cost));
      cheapest = withinLimits(stops, data).findLast((c) => cost(c) <= least * (1 + 1e-14)); // ties go to the highest
      go.textContent = tr("Go to the cheapest, {at}", { at: ownTerms(data, cheapest.threshold) });
      const rule = costs[0] < costs.at(-1) ? tr("flag all") : tr("flag none");
      plot.title.append(tr("Cost "), key("ll-baseline", rule), key("ll-ring", tr("cheapest")));
      plot.still.append(
        plot.line([[0, noModel], [1, noModel]], "ll-baseline"),
        plot.line(steps(stops.map((c, i) => [axis.at(c.threshold), costs[i]]))),
        plot.marker(axis.at(cheapest.threshold), cost(cheapest), "ll-ring", 7),
      );
      old.replaceWith(plot.element);
    });
    return (now) => {
      plot.draw(plot.marker(axis.at(now.threshold), cost(now)));
      return html("span", {},
        readout("cost", tr("Cost a case"), showCost(cost(now))), ", ", readout("least_cost", tr("at best"), showCost(least)));
    };
  },
};

export function thresholdExplorer(model, root) {
  const data = model.get("_data");
  const asStop = ([threshold, tp, fp, ...others]) =>
    ({ threshold: Number(threshold), tp, fp, fn: data.positives - tp, tn: data.negatives - fp, others });
  const stops = data.stops.map(asStop);
  const axis = scoreAxis(data);
  const strip = scoreStrip(data, axis, withinLimits(stops, data), (stop) => {
    if (Number.isFinite(stop.threshold)) commit(model, "threshold", stop.threshold);
  });

  const heading = html("div", { class: "ll-heading" });
  const readouts = html("div", { class: "ll-row" });
  const controls = html("div", { class: "ll-row" });
  const charts = html("div", { class: "ll-charts" });
  const betaSlider = controls.appendChild(slider(model, "beta", tr("Beta"), [0.25, 0.5, 1, 2, 4]));
  follow(model, ["beta"], () => (betaSlider.hidden = model.get("beta") === null));
  const movers = data.panels.map((name) => PANELS[name](charts, stops, data, model, axis, controls));
  const start = Number(model.get("_start") ?? model.get("threshold"));
  if (stops.some((stop) => stop.threshold === start)) controls.append(button(tr("Reset the threshold"), () => commit(model, "threshold", start)));
  if (data.bars) controls.append(checkbox(model, "same_scale", tr("Same scale for both classes")));
  root.append(heading, strip.element, readouts, charts, controls);

  follow(model, ["threshold", "_extra_stop", "beta", "fp_cost", "fn_cost", "same_scale"], () => {
    // A threshold set in Python brings its own counts. Until they arrive, the old picture stands.
    const threshold = Number(model.get("threshold"));
    const now = [asStop(model.get("_extra_stop")), ...stops].find((s) => s.threshold === threshold);
    if (!now) return;
    strip.show(now, model.get("same_scale"));
    heading.replaceChildren(
      html("span", {}, data.name ? [html("b", { class: "ll-name" }, data.name), " · "] : [],
        readout("threshold", tr("Threshold"), ownTerms(data, threshold)),
        data.sign < 0 ? tr(" or below") : "",
        tr(" flags {flagged} of {total}", { flagged: showCount(now.tp + now.fp), total: showCount(caseCount(now)) })),
      html("small", {}, tr("Drag the line, or click it and use the arrow keys."), data.bars && !model.get("same_scale") ? tr(" Each class has its own height scale.") : "",
        axis.note,
        data.allowed ? tr(" It stops only where your limits are met.") : ""),
    );
    const shown = data.rates.map((name) => {
      if (!(name in RATES)) {
        const sent = now.others[Object.keys(data.others).indexOf(name)];
        return readout(name, data.others[name], showRate(Number(sent)));
      }
      const value = RATES[name].of(now);
      const element = readout(name, RATES[name].label, showRate(value));
      if (Number.isNaN(value)) element.append(` (${RATES[name].why})`);
      return element;
    });
    const beta = model.get("beta");
    if (beta !== null) shown.push(readout("fbeta", `F${beta}`, showRate(fbeta(now, beta))));
    readouts.replaceChildren(...shown, ...movers.flatMap((move) => move(now) ?? []));
  });
}

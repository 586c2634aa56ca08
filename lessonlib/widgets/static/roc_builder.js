// Walk down the sorted cases: the ROC curve draws itself, and the grid of pairs fills.
import { button, commit, follow, slider } from "./controls.js";
import { caseShape, chart, html, readout, rocChart, showRate, svg } from "./draw.js";
import { tr } from "./words.js";

export function rocBuilder(model, root) {
  const { scores, tp, fp, positives, negatives } = model.get("_data");
  const [P, N, last] = [positives.length, negatives.length, scores.length];
  const go = (step) => commit(model, "step", Math.min(Math.max(step, 0), last));

  let timer = null;
  const pause = () => {
    clearInterval(timer);
    timer = null;
    play.textContent = tr("Play");
  };
  const advance = () => {
    go(model.get("step") + 1);
    if (model.get("step") === last) pause();
  };
  const play = button(tr("Play"), () => {
    if (timer) return pause();
    if (model.get("step") === last) go(0);
    play.textContent = tr("Pause");
    timer = setInterval(advance, 600);
  });
  const stepBy = (change) => () => (pause(), go(model.get("step") + change));

  const chip = (score, positive) => {
    const shape = svg("svg", { viewBox: "-8 -8 16 16", width: 14, height: 14 }, caseShape(positive));
    return { score, element: html("span", { class: "ll-chip" }, shape, String(Number(score.toPrecision(3)))) };
  };
  const chips = [...positives.map((s) => chip(s, true)), ...negatives.map((s) => chip(s, false))];
  chips.sort((a, b) => b.score - a.score);

  const story = html("p", { "aria-live": "polite" });
  const readouts = html("div", { class: "ll-row" });
  const roc = rocChart();
  const grid = chart({
    name: "pairs",
    xLabel: tr("Negatives, highest score first"),
    yLabel: tr("Positives, highest at the bottom"),
    xTicks: [0, N],
    yTicks: [0, P],
  });
  roc.title.append(tr("ROC curve"));
  grid.title.append(tr("Pairs: green if the positive is higher"));
  root.append(
    html("div", { class: "ll-row" }, button(tr("Back"), stepBy(-1)), button(tr("Step"), stepBy(1)), play,
      slider(model, "step", tr("Steps taken"), [...tp.keys()])),
    html("div", { class: "ll-chips" }, chips.map((c) => c.element)),
    story,
    readouts,
    html("div", { class: "ll-charts" }, roc.element, grid.element),
  );

  follow(model, ["step"], () => {
    const step = model.get("step");
    const threshold = step ? scores[step - 1] : Infinity;
    for (const { score, element } of chips) {
      element.dataset.state = score > threshold ? "passed" : score === threshold ? "now" : "waiting";
    }
    const path = tp.slice(0, step + 1).map((hits, i) => [fp[i] / N, hits / P]);
    roc.draw(roc.line(path), roc.marker(...path.at(-1)));

    // Passing a negative settles its whole column: every positive already passed has beaten it.
    let won = 0;
    grid.draw(negatives.map((negative, column) => positives.map((positive, row) => {
      const settled = negative >= threshold;
      const credit = settled ? (Math.sign(positive - negative) + 1) / 2 : 0;
      won += credit;
      return grid.box(column, row, 1, 1, `ll-pair ll-${settled ? ["lost", "tied", "won"][2 * credit] : "open"}`);
    })));

    const [ups, rights] = step ? [tp[step] - tp[step - 1], fp[step] - fp[step - 1]] : [0, 0];
    const move = ups && rights ? tr("a tie between the classes, so go diagonally")
      : ups ? tr("positive, so go up") : tr("negative, so go right");
    story.textContent = step
      ? tr("Score {score}: {move}.", { score: Number(threshold.toPrecision(6)), move })
      : tr("Nothing is flagged yet. Triangles are positives and circles are negatives.");
    readouts.replaceChildren(
      readout("recall", tr("Recall"), showRate(tp[step] / P)),
      readout("fpr", tr("FPR"), showRate(fp[step] / N)),
      readout("pairs", tr("Pairs won, of {pairs}:", { pairs: P * N }), String(won)),
      readout("area", step === last ? "AUC" : tr("Area so far"), showRate(won / (P * N))),
    );
  });
  return pause;
}

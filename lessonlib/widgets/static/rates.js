// The measures of lessonlib's Confusion that explorers show. 0 / 0 is NaN here too.
import { tr } from "./words.js";

export const RATES = {
  recall: { label: tr("Recall"), of: (c) => c.tp / (c.tp + c.fn), why: tr("there are no positives") },
  precision: { label: tr("Precision"), of: (c) => c.tp / (c.tp + c.fp), why: tr("nothing is flagged") },
  specificity: { label: tr("Specificity"), of: (c) => c.tn / (c.fp + c.tn), why: tr("there are no negatives") },
  fpr: { label: tr("FPR"), of: (c) => c.fp / (c.fp + c.tn), why: tr("there are no negatives") },
  npv: { label: tr("NPV"), of: (c) => c.tn / (c.tn + c.fn), why: tr("everything is flagged") },
  accuracy: { label: tr("Accuracy"), of: (c) => (c.tp + c.tn) / caseCount(c), why: tr("there are no cases") },
};

export const caseCount = (c) => c.tp + c.fn + (c.fp + c.tn);

export const fbeta = (c, beta) =>
  ((1 + beta ** 2) * c.tp) / ((1 + beta ** 2) * c.tp + beta ** 2 * c.fn + c.fp);

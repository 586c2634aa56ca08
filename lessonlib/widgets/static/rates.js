// The measures of lessonlib's Confusion that explorers show. 0 / 0 is NaN here too.

export const RATES = {
  recall: { label: "Recall", of: (c) => c.tp / (c.tp + c.fn), why: "there are no positives" },
  precision: { label: "Precision", of: (c) => c.tp / (c.tp + c.fp), why: "nothing is flagged" },
  specificity: { label: "Specificity", of: (c) => c.tn / (c.fp + c.tn), why: "there are no negatives" },
  fpr: { label: "FPR", of: (c) => c.fp / (c.fp + c.tn), why: "there are no negatives" },
  npv: { label: "NPV", of: (c) => c.tn / (c.tn + c.fn), why: "everything is flagged" },
  accuracy: { label: "Accuracy", of: (c) => (c.tp + c.tn) / caseCount(c), why: "there are no cases" },
};

export const caseCount = (c) => c.tp + c.fn + (c.fp + c.tn);

export const fbeta = (c, beta) =>
  ((1 + beta ** 2) * c.tp) / ((1 + beta ** 2) * c.tp + beta ** 2 * c.fn + c.fp);

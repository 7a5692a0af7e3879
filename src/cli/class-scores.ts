import type { Label } from '../data/labels.js';
import type { ClassScore } from '../model/class-score.js';
import { count, percent, shownShare } from '../studio/views/figures.js';
import { aligned } from './aligned.js';

export const classScoreLine = (part: string, { accuracy, auc, logLoss, rows }: ClassScore): string =>
  `${part.padEnd(5)}  accuracy ${percent(accuracy)}  AUC ${shownShare(auc)}  log loss ${shownShare(logLoss)}  rows ${count(rows)}`;

/** A row for each true class, and a column for each predicted one. */
export function confusionLines(classes: readonly Label[], { confusion }: ClassScore, part: string): string[] {
  const rows = [
    [`${part}: true \\ predicted`, ...classes.map(String)],
    ...confusion.map((counts, at) => [`${classes[at]}`, ...counts.map(count)]),
  ];
  return aligned(rows);
}

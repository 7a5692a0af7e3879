import { edited, type Tree } from '../../encoding/tree.js';
import type { Verdict } from '../judge.js';

const FEWEST_DIGITS = 2;
const ALL_DIGITS = 17;
/** The last digit that is kept is worth at most this many standard errors. Finer steps are tried if that fails. */
const STEPS = [0.5, 0.02, 0.001];
const MOST_NATS_LOST = 0.02;

const decade = (value: number): number => Number(value.toExponential().split('e')[1]);

/** Rounds the constants in turn. The later ones make up for each, and so need more digits. */
function roundedTo({ tree, covariance }: Verdict, step: number): Tree {
  const { parameters } = covariance;
  const size = parameters.length;
  const matrix = covariance.matrix.slice();
  return edited(tree, (_, values) => {
    for (const [index, at] of parameters.entries()) {
      const row = index * size;
      const variance = matrix[row + index];
      if (!(variance > 0 && variance < Infinity)) continue;
      const digits = decade(values[at]) - decade(step * Math.sqrt(variance)) + 1;
      const rounded = Number(values[at].toPrecision(Math.min(Math.max(digits, FEWEST_DIGITS), ALL_DIGITS)));
      for (let later = index + 1; later < size; later++) {
        const share = matrix[row + later] / variance;
        values[parameters[later]] += share * (rounded - values[at]);
        for (let other = index + 1; other < size; other++)
          matrix[later * size + other] -= share * matrix[row + other];
      }
      values[at] = rounded;
    }
  });
}

/** Keeps no more digits than the noise makes meaningful. */
export function rounded(verdict: Verdict): Verdict {
  const allowed = verdict.nats + MOST_NATS_LOST * (1 + verdict.covariance.parameters.length);
  for (const step of STEPS) {
    const next = verdict.judge.assess(roundedTo(verdict, step));
    if (next.nats <= allowed) return next;
  }
  return verdict;
}

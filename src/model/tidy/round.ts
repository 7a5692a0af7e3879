import { edited, type Tree } from '../../encoding/tree.js';
import type { Verdict } from '../judge.js';

const FEWEST_DIGITS = 2;
const ALL_DIGITS = 17;
/** The last digit that is kept is worth at most this many standard errors. Finer steps are tried if that fails. */
const STEPS = [0.5, 0.02];
const MOST_NATS_LOST = 0.02;

const decade = (value: number): number => Number(value.toExponential().split('e')[1]);

function toStep(value: number, step: number): number {
  const digits = step < Infinity ? decade(value) - decade(step) + 1 : 0;
  return Number(value.toPrecision(Math.min(Math.max(digits, FEWEST_DIGITS), ALL_DIGITS)));
}

/** Rounds each constant as if the others could not make up for it. That needs no optimum to start from. */
const roundedAlone = ({ tree, covariance: { parameters, alone } }: Verdict): Tree =>
  edited(tree, (_, values) => {
    for (const [index, at] of parameters.entries())
      values[at] = toStep(values[at], 0.02 * Math.sqrt(alone[index]));
  });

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
      const rounded = toStep(values[at], step * Math.sqrt(variance));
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
  for (const round of [...STEPS.map((step) => () => roundedTo(verdict, step)), () => roundedAlone(verdict)]) {
    const next = verdict.judge.assess(round());
    if (next.nats <= allowed) return next;
  }
  return verdict;
}

import type { Problem } from '../data/problem.js';
import { ln } from '../evaluation/likelihood.js';
import { meanOver, spreadOf } from '../evaluation/statistics.js';
import { memoised } from '../math/memoised.js';
import { Random } from '../random/random.js';
import type { Verdict } from './judge.js';
import { type Inputs, predictions } from './score.js';

const PROBES = 2048;
/** The chance that a probe takes an input from another row. */
const MIXING = 0.2;
/** In every fourth probe, a value that is many deviations from its mean moves further out. */
const STRETCH = { every: 4, deviations: 2, share: 0.7 };
/** In widths of the target's range: the distance from it at which a prediction starts to count, and counts in full. */
const DISTANCE = { least: 0.5, most: 30 };
const NATS = 8;
/** Overshooting is measured against the formula's own error, or this share of the target's variance. */
const LEAST_ERROR = 0.02;

/** Rows that might well come next: unusual combinations of known values, and new records in heavy tails. */
const probesOf = memoised(({ inputs, rows }: Problem): Inputs => {
  const random = new Random(0);
  const anyRow = () => random.below(rows);
  const bases = Float64Array.from({ length: PROBES }, anyRow);
  return {
    rows: PROBES,
    inputs: inputs.map((column) => {
      const { mean, deviation } = spreadOf(column.values);
      const values = bases.map((base, probe) => {
        const value = column.values[random.chance(MIXING) ? anyRow() : base];
        const isStretched =
          probe % STRETCH.every === 0 && Math.abs(value - mean) > STRETCH.deviations * deviation;
        const stretched = value + STRETCH.share * (value - mean);
        return isStretched && stretched * value > 0 ? stretched : value;
      });
      return { ...column, values };
    }),
  };
});

/** The nats that a formula pays for predicting far outside the target's range on rows like the training rows. */
export function wildness({ tree, error, judge }: Verdict): number {
  const { problem } = judge.evaluator;
  const { values } = problem.target;
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const { deviation } = spreadOf(values);
  const predicted = predictions(tree, probesOf(problem));
  const overshoot = meanOver(PROBES, (probe) => {
    const distance = Math.max(predicted[probe] - high, low - predicted[probe]) / (high - low);
    // Where a formula is undefined is a matter for its hazards.
    const counted = Math.min(Math.max(distance - DISTANCE.least, 0), DISTANCE.most) || 0;
    return ((counted * (high - low)) / deviation) ** 2;
  });
  return NATS * ln(1 + (2 * overshoot) / Math.max(error, LEAST_ERROR)) || 0;
}

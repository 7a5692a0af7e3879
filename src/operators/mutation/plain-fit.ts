import { simplify } from '../../encoding/algebra/simplify.js';
import type { Tree } from '../../encoding/tree.js';
import { wholePower } from '../../math/float.js';
import { memoised } from '../../math/memoised.js';
import { Random } from '../../random/random.js';
import { named } from '../named.js';
import { raised, visitPlainFormulas } from '../proposal/plain-formulas.js';
import { admits, type TreeSpace } from '../tree-space.js';
import type { TreeMutation } from './tree-mutation.js';

const ROWS = 40;
const FORMULAS = 100_000;
const MOST_INPUTS = 4;
const KEPT = 4;
/** What a step must gain, as a factor of the squared error. */
const PER_STEP = 1.12;

/** The formulas that a multiple of the target is nearest to, or one of its square or its reciprocal. */
const likeliestIn = memoised((space: TreeSpace): Tree[] => {
  const { problem } = space;
  const rows = new Random(0).permutation(problem.rows).subarray(0, ROWS);
  const picked = (values: Float64Array) => Float64Array.from(rows, (row) => values[row]);
  const y = picked(problem.target.values);
  const weights = problem.weights ? picked(problem.weights) : y.map(() => 1);
  const hasOneSign = y.every((value) => value * y[0] > 0);
  // Each row weighs what an error in the power means for the target, so that all errors compare.
  const links = (hasOneSign ? [1, 2, -1, -2] : [1]).map((power) => ({
    power,
    inverses: y.map((value) =>
      power === 1 ? 1 : power === 2 ? 1 / value : power === -1 ? value * value : value * value * value,
    ),
  }));
  /** The squared error at the best scale, or that of the first few rows once it is above `bar`. */
  function errorOf(values: Float64Array, inverses: Float64Array, bar: number): number {
    let along = 0;
    let length = 0;
    let squares = 0;
    let error = 0;
    for (let row = 0; row < values.length && !(error > bar); row++) {
      const value = values[row] * inverses[row];
      along += weights[row] * value * y[row];
      length += weights[row] * value * value;
      squares += weights[row] * y[row] * y[row];
      error = squares - (along * along) / length;
    }
    return Math.max(error, 0) + Number.EPSILON * squares;
  }
  const best: { score: number; tree: () => Tree }[] = [];
  const charges = Array.from({ length: 16 }, (_, steps) => wholePower(PER_STEP, steps));
  visitPlainFormulas(
    space,
    problem.inputs.map(({ values }) => picked(values)),
    FORMULAS,
    (values, steps, tree) => {
      for (const { power, inverses } of links) {
        const charge = charges[steps + Number(power !== 1)] / (power * power);
        const bar = best[KEPT - 1]?.score ?? Infinity;
        const score = charge * errorOf(values, inverses, bar / charge);
        if (!(score < bar) || (power % 2 === 0 && !(values[0] > 0))) continue;
        best.push({ score, tree: power === 1 ? tree : () => raised(tree(), 1 / power) });
        best.sort((a, b) => a.score - b.score).splice(KEPT);
      }
    },
  );
  return best.map(({ tree }) => simplify(tree(), { functions: space.functions }));
});

/**
 * Proposes a formula with no constant to tune, out of the 100,000 shortest. On a few noisy rows a tuned
 * curve fits as well as the law does, so evolution has no reason to find it. It takes up to four inputs.
 */
export const plainFit = (): TreeMutation =>
  named('plainFit', (parent, context, random) => {
    const { space } = context;
    if (space.problem.inputs.length > MOST_INPUTS) return parent;
    const child = random.pick(likeliestIn(space));
    return child && admits(space, child) ? child : parent;
  });

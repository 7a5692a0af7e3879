import type { Problem } from '../../data/problem.js';
import { spreadOf } from '../../evaluation/statistics.js';
import { memoised } from '../../math/memoised.js';
import type { Objective } from '../stages/evaluate.js';
import type { Semantic, SemanticSpace } from './semantics.js';

const scaleOf = memoised(({ target, weights, rows }: Problem) => ({
  unit: spreadOf(target.values, weights).deviation || 1,
  total: weights?.reduce((sum, weight) => sum + weight) ?? rows,
}));

/** The mean squared error of the memoised values over the target's variance. For Booleans it rises with the wrong rows. */
export const semanticError =
  (): Objective<Semantic, SemanticSpace> =>
  ({ values }, { space }) => {
    const { target, weights } = space.trees.problem;
    const { unit, total } = scaleOf(space.trees.problem);
    let sum = 0;
    for (let row = 0; row < values.length; row++) {
      const error = (values[row] - target.values[row]) / unit;
      sum += error * error * (weights ? weights[row] : 1);
    }
    return sum / total;
  };

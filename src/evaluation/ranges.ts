import type { Problem } from '../data/problem.js';
import { memoised } from '../math/memoised.js';

/** For each input, the rows of its least and its greatest value. */
export const extremeRowsOf = memoised(({ inputs }: Problem) =>
  inputs.map(({ values }) => {
    let [low, high] = [0, 0];
    for (let row = 1; row < values.length; row++) {
      if (values[row] < values[low]) low = row;
      if (values[row] > values[high]) high = row;
    }
    return [low, high] as const;
  }),
);

export const rangesOf = memoised((problem: Problem) =>
  extremeRowsOf(problem).map(([low, high], index) => {
    const { values } = problem.inputs[index];
    return [values[low], values[high]] as const;
  }),
);

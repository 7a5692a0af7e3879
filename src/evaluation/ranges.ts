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

/** The ranges as new rows may stretch them: wider by a twentieth, or more if there are few rows, but of the same sign. */
export const widerRangesOf = memoised((problem: Problem) =>
  rangesOf(problem).map(([low, high]) => {
    const margin = (high - low) * (0.05 + 1 / Math.sqrt(problem.rows));
    return [
      low >= 0 ? Math.max(low - margin, low / 2) : low - margin,
      high <= 0 ? Math.min(high + margin, high / 2) : high + margin,
    ] as const;
  }),
);

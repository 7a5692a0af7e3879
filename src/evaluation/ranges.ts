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

/**
 * The ranges as new rows may stretch them: wider by a twentieth, or more if there are few rows.
 * An input keeps its sign, but a count that comes close to 0 may reach it.
 */
export const widerRangesOf = memoised((problem: Problem) =>
  rangesOf(problem).map(([low, high], index) => {
    const margin = (high - low) * (0.05 + 1 / Math.sqrt(problem.rows));
    const mayVanish = low === 1 && high > 2 && problem.inputs[index].values.every(Number.isInteger);
    return [
      low >= 0 ? (mayVanish ? 0 : Math.max(low - margin, low / 2)) : low - margin,
      high <= 0 ? Math.min(high + margin, high / 2) : high + margin,
    ] as const;
  }),
);

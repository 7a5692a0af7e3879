import { narrowed, type Problem } from '../data/problem.js';
import { extremeRowsOf } from '../evaluation/ranges.js';
import { Random } from '../random/random.js';

/** About `count` random rows. They include each input's extremes, so the sample has the same ranges. */
export function sampleOf(problem: Problem, count: number): Problem {
  if (problem.rows <= count) return problem;
  const drawn = new Random(0).permutation(problem.rows).subarray(0, count);
  return narrowed(problem, Int32Array.from(new Set([...drawn, ...extremeRowsOf(problem).flat()])).sort());
}

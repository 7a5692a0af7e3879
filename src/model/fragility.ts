import type { Problem } from '../data/problem.js';
import { ln } from '../evaluation/likelihood.js';
import { gradients } from '../evaluation/outputs.js';
import { project } from '../evaluation/screening/projection.js';
import { dot, productOf, vector } from '../evaluation/screening/vectors.js';
import { meanOver } from '../evaluation/statistics.js';
import type { Verdict } from './judge.js';
import { columnsFor, predictions } from './score.js';

/** With more rows than this, no term rests on a few of them. */
const MOST_ROWS = 3000;
const MOST_LEVERAGE = 0.98;
const MOST_OVERSTATEMENT = 4;

function weighted({ rows, weights }: Problem, value: (row: number) => number): Float64Array {
  const column = vector(rows);
  for (let row = 0; row < rows; row++) column[row] = value(row) * Math.sqrt(weights?.[row] ?? 1);
  return column;
}

function residualsOf({ tree, judge: { evaluator } }: Verdict): Float64Array {
  const { problem, data } = evaluator;
  const predicted = predictions(tree, problem);
  return weighted(problem, (row) => (problem.target.values[row] - predicted[row]) / data.unit);
}

const isBeyondDoubt = ({ error, judge }: Verdict): boolean =>
  judge.evaluator.problem.rows > MOST_ROWS || error <= judge.likelihood.floor;

/**
 * The nats that a formula loses, beyond one for each constant, when each row in turn is predicted
 * without it (Allen's PRESS). They are many if a term rests on a few extreme rows, and such terms blow up on new ones.
 */
export function fragility(verdict: Verdict): number {
  const {
    tree,
    covariance: { parameters },
    judge,
  } = verdict;
  const { problem } = judge.evaluator;
  const { rows } = problem;
  if (isBeyondDoubt(verdict) || rows < 4 * parameters.length) return 0;
  const residuals = residualsOf(verdict);
  const slopes = gradients(tree, parameters, columnsFor(tree, problem), rows);
  const { basis } = project(
    residuals,
    slopes.map((slope) => weighted(problem, (row) => slope[row])),
  );
  const leftOut = residuals.map((residual, row) => {
    const leverage = basis.reduce((sum, unit) => sum + unit[row] * unit[row], 0);
    return residual / (1 - Math.min(leverage, MOST_LEVERAGE));
  });
  return (
    Math.max((rows / 2) * ln(dot(leftOut, leftOut) / dot(residuals, residuals)) - parameters.length, 0) || 0
  );
}

/**
 * How many times the normal likelihood overstates the evidence among these rivals. Where a few rows
 * hold most of the squared error, the data says no more than a table that is so many times shorter.
 */
export function overstatement(rivals: readonly Verdict[]): number {
  if (rivals.length === 0 || rivals.some(isBeyondDoubt)) return 1;
  const kurtosis = meanOver(rivals.length, (at) => {
    const residuals = residualsOf(rivals[at]);
    const squares = productOf(residuals, residuals);
    const sum = dot(residuals, residuals);
    return (residuals.length * dot(squares, squares)) / (sum * sum);
  });
  return Math.min(Math.max((kurtosis - 1) / 2, 1), MOST_OVERSTATEMENT) || 1;
}

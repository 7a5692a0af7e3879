import { narrowed } from '../../data/problem.js';
import { dampedStep } from '../../evaluation/damped-step.js';
import { birgeFactor, likelihoodOf } from '../../evaluation/likelihood.js';
import { squaredError } from '../../evaluation/losses.js';
import type { NormalEquations } from '../../evaluation/normal-equations.js';
import { Landscape, type Point } from '../../evaluation/parametric/landscape.js';
import { spreadOf } from '../../evaluation/statistics.js';
import type { Random } from '../../random/random.js';
import { criticalValue } from '../uncertainty.js';

export interface Estimate {
  readonly name: string;
  readonly value: number;
  /** Null at a bound, if it is not identifiable, or if no rows are left over to measure the noise. */
  readonly standardError: number | null;
  /** The 95% confidence interval, if it has a standard error. */
  readonly interval: readonly [low: number, high: number] | null;
  /** The bound that it rests on, if any. The other standard errors take it as fixed there. */
  readonly atBound: 'min' | 'max' | null;
  /** False if it changes nothing, or if others can make up for any change in it. */
  readonly identifiable: boolean;
}

const RIDGE = 1e-13;
/** If the other parameters multiply a variance by more than this, only rounding tells it from them. */
const MOST_INFLATION = 1e11;
const RESAMPLES = 60;
const MOST_RESAMPLED_ROWS = 2000;
const RESAMPLED_DESCENT = 50;

/** For each parameter, its entry on the inverse's diagonal, and how many times the others inflate that. */
function inverseDiagonal(equations: NormalEquations): { variance: number; inflation: number }[] {
  const { size, matrix } = equations;
  const rightSide = matrix.subarray((size - 1) * size);
  return Array.from({ length: size - 1 }, (_, at) => {
    rightSide.fill(0)[at] = 1;
    const variance = dampedStep(equations, 0, RIDGE).changes[at];
    return { variance, inflation: variance * matrix[at * (size + 1)] || 1 / RIDGE };
  });
}

/** A loss with a kink has no curvature to read, so its standard errors come from the bootstrap. */
function resampledErrors({ formula, problem, loss }: Landscape, { values }: Point, random: Random): number[] {
  const length = Math.min(problem.rows, MOST_RESAMPLED_ROWS);
  const fits = Array.from({ length: RESAMPLES }, () => {
    const rows = Array.from({ length }, () => random.below(problem.rows));
    const resample = new Landscape(formula, narrowed(problem, rows), loss);
    return resample.descend(resample.at(values), RESAMPLED_DESCENT).values;
  });
  const toAllRows = Math.sqrt(length / problem.rows);
  return values.map((_, at) => spreadOf(Float64Array.from(fits, (fit) => fit[at])).deviation * toAllRows);
}

/** What the data says of each parameter, at the best point. */
export function estimatesAt(landscape: Landscape, best: Point, random: Random): Estimate[] {
  const { formula, problem, evaluator, loss } = landscape;
  const { values, error } = best;
  const bounds = formula.parameters.map(({ min, max }, at): Estimate['atBound'] =>
    values[at] === min ? 'min' : values[at] === max ? 'max' : null,
  );
  const free = [...values.keys()].filter((at) => bounds[at] === null);
  const diagonal = inverseDiagonal(landscape.equations(values, free));
  // Parameters that stand in for each other use one degree of freedom between them.
  const used = Math.round(diagonal.reduce((sum, { inflation }) => sum + 1 - RIDGE * inflation, 0));
  const isNoiseKnown = loss.degree === undefined || (loss === squaredError && problem.isNoiseKnown);
  const chi2 = loss === squaredError ? 2 * likelihoodOf(evaluator, loss).nats(error) : 0;
  const allowance = isNoiseKnown
    ? birgeFactor(chi2, problem.rows - used)
    : problem.rows / (problem.rows - used);
  const noise = allowance / likelihoodOf(evaluator, loss).precision(error);
  const resampled = loss.degree === 1 ? resampledErrors(landscape, best, random) : undefined;

  return formula.parameters.map(({ name }, at) => {
    const estimate: Estimate = {
      name,
      value: values[at],
      standardError: null,
      interval: null,
      atBound: bounds[at],
      identifiable: true,
    };
    if (bounds[at]) return estimate;
    const { variance, inflation } = diagonal[free.indexOf(at)];
    if (!(inflation < MOST_INFLATION)) return { ...estimate, identifiable: false };
    if (!(noise < Infinity)) return estimate;
    const standardError = resampled?.[at] ?? Math.sqrt(variance * noise);
    const reach =
      standardError *
      criticalValue(0.95, { degreesOfFreedom: isNoiseKnown ? Infinity : problem.rows - used });
    return { ...estimate, standardError, interval: [values[at] - reach, values[at] + reach] };
  });
}

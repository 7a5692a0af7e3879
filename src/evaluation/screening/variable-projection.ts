import { dampedStep } from '../damped-step.js';
import { type Projection, project, remainder } from './projection.js';
import { dot } from './vectors.js';

/** A model that is linear in its columns, which depend on some parameters. */
export type Separable = (parameters: readonly number[]) => {
  readonly columns: readonly Float64Array[];
  /** The derivative of the fitted values by each parameter. */
  slopes(coefficients: readonly number[]): Float64Array[];
};

export interface SeparableFit extends Projection {
  readonly parameters: readonly number[];
  readonly model: ReturnType<Separable>;
}

const DAMPING = { first: 0.01, afterSuccess: 0.1, afterFailure: 10, most: 100 };
const LEAST_GAIN = 0.002;
const ROUNDING = 1e-14;

/**
 * Levenberg–Marquardt on the parameters alone, with the coefficients solved exactly at each step
 * (Kaufman 1975). It finds sums of exponentials from starts where tuning all at once would stall.
 * `spend` is told how many products of two columns were taken.
 */
export function variableProjection(
  separable: Separable,
  target: Float64Array,
  start: readonly number[],
  mostSteps: number,
  spend: (products: number) => void,
): SeparableFit {
  function fitAt(parameters: readonly number[]): SeparableFit {
    const model = separable(parameters);
    spend(model.columns.length * model.columns.length + parameters.length);
    return { ...project(target, model.columns), parameters, model };
  }

  let best = fitAt(start);
  let damping = DAMPING.first;
  for (let step = 0; step < mostSteps && best.error > ROUNDING; step++) {
    const { basis, residual, error, parameters } = best;
    const vectors = [
      ...best.model.slopes(best.coefficients()).map((slope) => remainder(slope, basis).rest),
      residual,
    ];
    const size = vectors.length;
    const matrix = new Float64Array(size * size);
    for (let row = 0; row < size; row++)
      for (let column = 0; column <= row; column++)
        matrix[row * size + column] = dot(vectors[row], vectors[column]);
    spend(size * (size / 2 + 2 * basis.length));
    while (best.error === error && damping < DAMPING.most) {
      const { changes, gain } = dampedStep({ size, linear: 0, matrix }, damping, ROUNDING);
      if (!(gain > LEAST_GAIN)) return best;
      // The residual has length 1.
      const next = fitAt(parameters.map((value, index) => value + changes[index] * Math.sqrt(error)));
      damping *= next.error < error ? DAMPING.afterSuccess : DAMPING.afterFailure;
      if (next.error < error) best = next;
    }
    if (best.error === error) break;
  }
  return best;
}

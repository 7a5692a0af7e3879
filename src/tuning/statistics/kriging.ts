import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { minimise } from '../../evaluation/cma-es.js';
import { dot } from '../../evaluation/screening/vectors.js';
import type { Observations, Point } from './linear-model.js';

export interface Smoothness {
  /** For each factor, θ in the correlation exp(−Σ θ·d²). Two different levels are 1 apart. */
  readonly thetas: readonly number[];
  /** The variance of one observation's noise, over that of the surface. */
  readonly nugget: number;
}

export interface Kriging extends Smoothness {
  /** Twice the negative log-likelihood, up to a constant. */
  readonly deviance: number;
  predict(point: Point): number;
  /** The standard deviation of the surface there, without the noise. */
  uncertainty(point: Point): number;
}

/** Powers of ten, for factors that span 0 to 1. The least nugget keeps repeated points apart. */
const RANGES = { theta: [-2, 2], nugget: [-8, 1] };
/** A fit takes time in the cube of its points. */
const MOST_SITES = { forSmoothness: 40, forPredictions: 120 };
const EVALUATIONS_PER_PARAMETER = 60;

/** Ordinary Kriging with noise (Forrester, Sóbester and Keane 2008), at a given smoothness. */
export function krigingAt(
  { factors, points, values }: Observations,
  { thetas, nugget }: Smoothness,
): Kriging {
  function correlation(a: Point, b: Point): number {
    let distance = 0;
    for (let at = 0; at < a.length; at++)
      distance += thetas[at] * (factors[at].levels ? Number(a[at] !== b[at]) : (a[at] - b[at]) ** 2);
    return Math.exp(-distance);
  }
  // Repeats enter as their mean, with less noise, and their scatter tells how much there is.
  const groups = [...Map.groupBy(points.keys(), (at) => `${points[at]}`).values()];
  const sites = groups.map(([first]) => points[first]);
  const means = Float64Array.from(
    groups,
    (group) => group.reduce((sum, at) => sum + values[at], 0) / group.length,
  );
  const scatter = groups.reduce(
    (sum, group, site) => group.reduce((all, at) => all + (values[at] - means[site]) ** 2, sum),
    0,
  );
  const matrix = sites.map((a, row) =>
    sites.map((b) => correlation(a, b)).with(row, 1 + nugget / groups[row].length),
  );
  const factor = new CholeskyDecomposition(new Matrix(matrix));
  const solved = (column: Float64Array) =>
    Float64Array.from(factor.solve(Matrix.columnVector([...column])).to1DArray());
  const ones = means.map(() => 1);
  const byOnes = solved(ones);
  const level = dot(byOnes, means) / dot(byOnes, ones);
  const residuals = means.map((mean) => mean - level);
  const weights = solved(residuals);
  const variance = (dot(weights, residuals) + scatter / nugget) / values.length;
  const logDeterminant = factor.lowerTriangularMatrix
    .diag()
    .reduce((sum, pivot) => sum + 2 * Math.log(pivot), 0);
  // The library's own solver allocates too much for the thousand calls of each step.
  const lower = factor.lowerTriangularMatrix.to2DArray();
  const near = (point: Point) => Float64Array.from(sites, (site) => correlation(point, site));
  return {
    thetas,
    nugget,
    deviance:
      values.length * Math.log(variance) + logDeterminant + (values.length - sites.length) * Math.log(nugget),
    predict: (point) => level + dot(near(point), weights),
    uncertainty(point) {
      const column = near(point);
      for (let row = 0; row < column.length; row++) {
        for (let before = 0; before < row; before++) column[row] -= lower[row][before] * column[before];
        column[row] /= lower[row][row];
      }
      return Math.sqrt(variance * Math.max(0, 1 - dot(column, column)));
    },
  };
}

/** The observations at up to `count` distinct points: the lowest half, and the rest evenly from the others. */
function thinned(data: Observations, count: number): Observations {
  const { points, values } = data;
  const sites = [...Map.groupBy(points.keys(), (at) => `${points[at]}`).values()];
  if (sites.length <= count) return data;
  const meanAt = (site: number[]) => site.reduce((sum, at) => sum + values[at], 0) / site.length;
  const others = sites.sort((a, b) => meanAt(a) - meanAt(b)).splice(count / 2);
  const kept = [
    ...sites,
    ...sites.map((_, at) => others[Math.floor((at * others.length) / sites.length)]),
  ].flat();
  return { ...data, points: kept.map((at) => points[at]), values: kept.map((at) => values[at]) };
}

/** With the likeliest smoothness that CMA-ES finds. */
export function kriging(data: Observations, seed = 0): Kriging {
  const within = (free: number, [low, high]: number[]) => 10 ** (low + (high - low) / (1 + Math.exp(-free)));
  const smoothnessAt = ([noise, ...rest]: Float64Array) => ({
    nugget: within(noise, RANGES.nugget),
    thetas: rest.map((free) => within(free, RANGES.theta)),
  });
  const start = new Float64Array(data.factors.length + 1).fill(0.5);
  const few = thinned(data, MOST_SITES.forSmoothness);
  const { point } = minimise((free) => krigingAt(few, smoothnessAt(free)).deviance, start, {
    evaluations: EVALUATIONS_PER_PARAMETER * start.length,
    seed,
  });
  return krigingAt(thinned(data, MOST_SITES.forPredictions), smoothnessAt(point));
}

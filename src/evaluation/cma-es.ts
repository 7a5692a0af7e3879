import * as t from 'io-ts';
import { exp } from '../math/exponential.js';
import { scalarFunction } from '../math/scalar.js';
import { DEFAULT_SEED, Random } from '../random/random.js';
import { callable, numberThat, positive, satisfying, wholeNumber } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';
import { ln } from './likelihood.js';
import { addMultiple, dot } from './screening/vectors.js';

const minimiseOptions = t.partial({
  /** The first samples' standard deviation; 1 by default. */
  step: positive,
  /** 1,000 times the square of the dimension by default. */
  evaluations: wholeNumber(1),
  /** It ends at a value this low. */
  goal: numberThat('a finite number', () => true),
  /** The samples in a generation; 4 + ⌊3 ln n⌋ by default. */
  samples: wholeNumber(2),
  seed: wholeNumber(0),
});

export type MinimiseOptions = t.TypeOf<typeof minimiseOptions>;

export interface Minimum {
  readonly point: Float64Array;
  readonly value: number;
  readonly evaluations: number;
}

const startCodec = satisfying<ArrayLike<number>>(
  'a list of finite numbers',
  (start) => Object(start).length > 0 && Array.from(start as ArrayLike<unknown>).every(Number.isFinite),
);
const portableExp = scalarFunction(1, exp);

/** The learning rates of Hansen's tutorial (2016), without negative weights. */
function ratesFor(n: number, samples: number) {
  const raw = Array.from({ length: samples >> 1 }, (_, rank) => ln((samples + 1) / 2) - ln(rank + 1));
  const total = raw.reduce((sum, weight) => sum + weight);
  const weights = raw.map((weight) => weight / total);
  const mass = 1 / weights.reduce((sum, weight) => sum + weight * weight, 0);
  const stepRate = (mass + 2) / (n + mass + 5);
  const rankOne = 2 / ((n + 1.3) * (n + 1.3) + mass);
  return {
    ...{ weights, mass, stepRate, rankOne },
    damping: 1 + 2 * Math.max(0, Math.sqrt((mass - 1) / (n + 1)) - 1) + stepRate,
    pathRate: (4 + mass / n) / (n + 4 + (2 * mass) / n),
    rankMany: Math.min(1 - rankOne, (2 * (mass - 2 + 1 / mass)) / ((n + 2) * (n + 2) + mass)),
    normalLength: Math.sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n)),
  };
}

/** Turns the rows of L, where L·Lᵀ = C, into those for C + weight·v·vᵀ, by Givens rotations. */
function addOuterProduct(lower: Float64Array[], weight: number, v: Float64Array): void {
  const rest = v.map((value) => value * Math.sqrt(weight));
  for (let column = 0; column < rest.length; column++) {
    const [a, b] = [lower[column][column], rest[column]];
    const length = Math.sqrt(a * a + b * b);
    for (let row = column; row < rest.length && length > 0; row++) {
      const old = lower[row][column];
      lower[row][column] = (a * old + b * rest[row]) / length;
      rest[row] = (a * rest[row] - b * old) / length;
    }
  }
}

/**
 * Minimises any function of some numbers by CMA-ES, with no derivatives. It keeps a triangular factor of the
 * covariance in place of its eigenvectors (Krause, Arbonès and Igel 2016). NaN counts as the worst value.
 *
 * @example const { point } = minimise(([x, y]) => (x - 1) ** 2 + Math.abs(y), [0, 3]);
 */
export function minimise(
  f: (point: Float64Array) => number,
  start: ArrayLike<number>,
  options: MinimiseOptions = {},
): Minimum {
  decode(callable(), f, 'the function to minimise');
  const mean = Float64Array.from(decode(startCodec, start, 'the start'));
  const n = mean.length;
  const given = decode(minimiseOptions, options, 'the options of `minimise`');
  const { evaluations: budget = 1000 * n * n, goal = -Infinity, samples = 4 + Math.floor(3 * ln(n)) } = given;
  const { weights, mass, stepRate, damping, pathRate, rankOne, rankMany, normalLength } = ratesFor(
    n,
    samples,
  );
  const random = new Random(given.seed ?? DEFAULT_SEED);
  const zeros = () => new Float64Array(n);
  const lower = Array.from(mean, (_, row) => zeros().fill(1, row, row + 1));
  let [stepPath, path, step, evaluations, startShare] = [zeros(), zeros(), given.step ?? 1, 0, 1];
  let best = { point: mean.slice(), value: Infinity };

  function valueAt(point: Float64Array<ArrayBuffer>): number {
    const found = f(point.slice());
    evaluations++;
    if (found < best.value) best = { point, value: found };
    return Number.isNaN(found) ? Infinity : found;
  }
  function sample() {
    const normal = zeros().map(() => random.normal());
    const move = Float64Array.from(lower, (row) => dot(row, normal));
    return { normal, move, value: valueAt(mean.map((centre, at) => centre + step * move[at])) };
  }
  const canMove = () =>
    step < Infinity && lower.some((row, at) => mean[at] + 0.1 * step * Math.sqrt(dot(row, row)) !== mean[at]);

  valueAt(mean.slice());
  while (evaluations + samples <= budget && best.value > goal && canMove()) {
    const ranked = Array.from({ length: samples }, sample).sort((a, b) => a.value - b.value || 0);
    const [normal, move] = [zeros(), zeros()];
    for (const [rank, weight] of weights.entries()) {
      addMultiple(normal, weight, ranked[rank].normal);
      addMultiple(move, weight, ranked[rank].move);
    }
    addMultiple(mean, step, move);
    const followed = (old: Float64Array<ArrayBuffer>, rate: number, latest: Float64Array) =>
      old.map((value, at) => (1 - rate) * value + Math.sqrt(rate * (2 - rate) * mass) * latest[at]);
    stepPath = followed(stepPath, stepRate, normal);
    startShare *= (1 - stepRate) * (1 - stepRate);
    const stride = Math.sqrt(dot(stepPath, stepPath)) / normalLength;
    // While the step is far too short, the path would stretch the covariance too much.
    const isSteady = stride / Math.sqrt(1 - startShare) < 1.4 + 2 / (n + 1);
    path = followed(path, pathRate, isSteady ? move : zeros());
    const keeping = Math.sqrt(1 - rankOne - rankMany + (isSteady ? 0 : rankOne * pathRate * (2 - pathRate)));
    for (const row of lower) for (let at = 0; at < n; at++) row[at] *= keeping;
    addOuterProduct(lower, rankOne, path);
    for (const [rank, weight] of weights.entries())
      addOuterProduct(lower, rankMany * weight, ranked[rank].move);
    step *= portableExp((stepRate / damping) * (stride - 1));
  }
  return { ...best, evaluations };
}

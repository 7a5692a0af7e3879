import { defineFunction } from '../encoding/define-function.js';
import { exp, log, log1p } from '../math/exponential.js';
import {
  abs,
  add,
  atLeast,
  atMost,
  call,
  div,
  equal,
  less,
  max,
  mul,
  neg,
  square,
  sub,
  type Term,
  where,
  withSignOf,
} from '../math/term.js';
import { positive, properFraction, satisfying } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';
import { didYouMean, InputError, shown } from '../validation/input-error.js';

/** `unit` is the target's deviation. */
type RowTerm = (prediction: Term, target: Term, unit: Term) => Term;

/** What a wrong prediction costs on one row. */
export interface Loss {
  readonly name: string;
  /** Never negative. */
  readonly cost: RowTerm;
  /** The cost's derivative by the prediction. */
  readonly slope: RowTerm;
  /** The curvature of the parabola that stands in for the cost in a step of tuning. Never negative. */
  readonly curvature: (prediction: Term, target: Term, unit: Term, closest: Term) => Term;
  /** The power of the residual that the cost grows with. Absent if the cost is a log-likelihood as it stands. */
  readonly degree?: 1 | 2;
  /** The targets that it can judge, if not all. `name` completes "must be …". */
  readonly domain?: { readonly name: string; readonly has: (target: number) => boolean };
}

/** How trees are judged. */
export interface Criterion {
  readonly loss: Loss;
  /** Whether a tree's values first pass through the line that fits them best to the target. */
  readonly scaled: boolean;
  /** Whether that line is best for the loss. Otherwise it has the least squared error. */
  readonly scaledForLoss?: boolean;
}

/** A row that lies closer than this counts as if it lay here, or it would pin the formula to itself. */
export const closestResidual = (meanCost: number, unit: number): number =>
  0.03 * Math.min(meanCost, unit) + 1e-12 * unit;

/** Iteratively reweighted least squares: the parabola with this slope whose bottom is at the target. */
const reweighted = (name: string, cost: RowTerm, slope: RowTerm): Loss => ({
  name,
  degree: 1,
  cost,
  slope,
  curvature: (prediction, target, unit, closest) =>
    div(abs(slope(prediction, target, unit)), atLeast(abs(sub(prediction, target)), closest)),
});

export const squaredError: Loss = {
  name: 'mse',
  degree: 2,
  cost: (prediction, target) => square(sub(prediction, target)),
  slope: (prediction, target) => mul(2, sub(prediction, target)),
  curvature: () => 2,
};

export const absoluteError = reweighted(
  'mae',
  (prediction, target) => abs(sub(prediction, target)),
  (prediction, target) => withSignOf(1, sub(prediction, target)),
);

/** Half the squared error up to `delta`, and linear beyond. `delta` is by default a tenth of the target's deviation. */
export function huber(delta?: number): Loss {
  if (delta !== undefined) decode(positive, delta, 'the delta of `huber`');
  const slope: RowTerm = (prediction, target, unit) => {
    const bend = delta ?? mul(unit, 0.1);
    return atLeast(atMost(sub(prediction, target), bend), neg(bend));
  };
  const cost: RowTerm = (prediction, target, unit) => {
    const clipped = slope(prediction, target, unit);
    return mul(clipped, sub(sub(prediction, target), mul(clipped, 0.5)));
  };
  return reweighted(delta === undefined ? 'huber' : `huber:${delta}`, cost, slope);
}

/** The pinball loss. The best formula lies above this share of the targets. */
export function quantile(level = 0.5): Loss {
  decode(properFraction, level, 'the level of `quantile`');
  const slope: RowTerm = (prediction, target) => where(less(prediction, target), -level, 1 - level);
  const cost: RowTerm = (prediction, target, unit) =>
    mul(slope(prediction, target, unit), sub(prediction, target));
  return reweighted(`quantile:${level}`, cost, slope);
}

/** The square of the error as a share of the target. */
export const relativeError: Loss = {
  name: 'relative',
  degree: 2,
  cost: (prediction, target) => square(div(sub(prediction, target), target)),
  slope: (prediction, target) => div(mul(2, div(sub(prediction, target), target)), target),
  curvature: (_, target) => div(div(2, target), target),
  domain: { name: 'other than 0', has: (target) => target !== 0 },
};

const sigmoid = (x: Term): Term => div(1, add(1, call(exp, neg(x))));

/** The formula gives the log-odds that the target is 1. */
export const logistic: Loss = {
  name: 'logistic',
  cost: (odds, target) => add(sub(max(odds, 0), mul(odds, target)), call(log1p, call(exp, neg(abs(odds))))),
  slope: (odds, target) => sub(sigmoid(odds), target),
  curvature(odds) {
    const chance = sigmoid(odds);
    return atLeast(mul(chance, sub(1, chance)), 1e-6);
  },
  domain: { name: 'from 0 to 1', has: (target) => target >= 0 && target <= 1 },
};

/** Half the Poisson deviance. The formula gives the expected count, and must be positive on every row. */
export const poisson: Loss = {
  name: 'poisson',
  cost: (mean, count) =>
    where(
      less(0, mean),
      add(sub(mean, count), where(equal(count, 0), 0, mul(count, call(log, div(count, mean))))),
      NaN,
    ),
  slope: (mean, count) => sub(1, div(count, mean)),
  curvature: (mean) => div(1, mean),
  domain: { name: 'at least 0', has: (count) => count >= 0 },
};

/**
 * A loss of your own, as a formula in `prediction` and `target` or as a pure JavaScript function.
 * It should be 0 where the two agree, and rise as they part.
 *
 * @example defineLoss('log(cosh(prediction - target))')
 */
export function defineLoss(cost: string | ((prediction: number, target: number) => number)): Loss {
  const { kernel, slopes } =
    typeof cost === 'string'
      ? defineFunction(`loss(prediction, target) = ${cost}`)
      : defineFunction('loss', (prediction, target) => cost(prediction, target));
  return reweighted(
    typeof cost === 'string' ? cost : 'custom',
    (prediction, target) => call(kernel, prediction, target),
    (prediction, target) => slopes(call(kernel, prediction, target), prediction, target)[0],
  );
}

const FIXED = [squaredError, absoluteError, relativeError, logistic, poisson];
const FAMILIES = new Map([huber, quantile].map((family) => [family().name.split(':')[0], family]));

export const lossOrName = satisfying<string | Loss>(
  'a loss or its name',
  (loss) => typeof loss === 'string' || 'cost' in Object(loss),
);

/** The loss that a name such as `mae` or `quantile:0.9` stands for, or that a formula defines. */
export function lossFrom(loss: string | Loss): Loss {
  if (typeof loss !== 'string') return loss;
  if (/\bprediction\b/.test(loss)) return defineLoss(loss);
  if (/[-+*/^(]/.test(loss.split(':')[0])) {
    throw new InputError(
      `A loss that is a formula must use "prediction" and "target", and ${shown(loss)} does not.`,
    );
  }
  const [name, setting] = loss.split(/:(.*)/s);
  const found =
    FIXED.find((fixed) => fixed.name === loss) ??
    FAMILIES.get(name)?.(setting === undefined ? undefined : Number(setting));
  if (found) return found;
  const names = [...FIXED.map((fixed) => fixed.name), ...FAMILIES.keys()];
  throw new InputError(`No loss ${shown(loss)}.${didYouMean(loss, names)}`);
}

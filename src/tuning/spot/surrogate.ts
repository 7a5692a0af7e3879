import { normal } from 'jstat';
import { minimise } from '../../evaluation/cma-es.js';
import { lowest } from '../../math/lowest.js';
import type { Random } from '../../random/random.js';
import { kriging } from '../statistics/kriging.js';
import { type Observations, type Point, stepwise } from '../statistics/linear-model.js';
import { type Axis, latinHypercube, pointAt } from './parameters.js';

export interface Surrogate {
  predict(point: Point): number;
  /** Absent for a linear model. */
  uncertainty?(point: Point): number;
}

export const SURROGATES = { kriging, linear: stepwise } satisfies Record<
  string,
  (data: Observations, seed: number) => Surrogate
>;

/** Minus the expected improvement on the best prediction at any known point or, with no uncertainty, the prediction. */
function criterionOf({ predict, uncertainty }: Surrogate, known: readonly Point[]): (point: Point) => number {
  if (!uncertainty) return predict;
  const best = Math.min(...known.map(predict));
  return (point) => {
    const [gain, deviation] = [best - predict(point), uncertainty(point)];
    if (!(deviation > 0)) return -Math.max(gain, 0);
    return -(gain * normal.cdf(gain / deviation, 0, 1) + deviation * normal.pdf(gain / deviation, 0, 1));
  };
}

/** The share of the evaluations that looks for a place for CMA-ES to start. */
const SURVEY = 0.3;

/** Folds the whole line onto 0 to 1. */
const reflected = (place: number) => Math.abs(place - 2 * Math.round(place / 2));

/** Points that have not been run, the most promising first. */
export function promisingPoints(
  surrogate: Surrogate,
  axes: readonly Axis[],
  known: readonly Point[],
  evaluations: number,
  random: Random,
): Point[] {
  const criterion = criterionOf(surrogate, known);
  const seen = new Map<string, { point: Point; value: number }>();
  function valueAt(places: ArrayLike<number>): number {
    const point = pointAt(axes, Array.from(places, reflected));
    return seen.getOrInsertComputed(`${point}`, () => ({ point, value: criterion(point) })).value;
  }
  const survey = latinHypercube(Math.ceil(SURVEY * evaluations), axes.length, random);
  minimise(valueAt, lowest(survey, valueAt), {
    step: 0.15,
    evaluations: Math.max(1, evaluations - survey.length),
    seed: random.split(),
  });
  for (const point of known) seen.delete(`${point}`);
  return [...seen.values()].sort((a, b) => a.value - b.value).map(({ point }) => point);
}

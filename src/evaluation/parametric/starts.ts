import { twoToThe } from '../../math/float.js';
import type { Random } from '../../random/random.js';
import { likelihoodOf, ln } from '../likelihood.js';
import { magnitudeOf, spreadOf } from '../statistics.js';
import type { Landscape, Point } from './landscape.js';
import { within } from './parametric.js';

/** How many octaves a draw may lie from a natural scale, round by round. Near answers are found first. */
const REACHES = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 24, 120];
const DRAWS = 600;
const BEST_DRAWS = 6;
const OTHER_DRAWS = 3;
const SHORT_DESCENT = 25;
export const LONG_DESCENT = 500;
/** Errors that differ by less than this share are equal. */
const TIE = 1e-6;

/**
 * The best point so far: from the given start, and then after each round of random ones. Of points
 * that fit equally well, such as a frequency and its aliases, the nearest to the given start wins.
 */
export function* fromManyStarts(landscape: Landscape, random: Random): Generator<Point> {
  const { formula, problem, evaluator, loss, linear } = landscape;
  const { parameters } = formula;
  const { floor } = likelihoodOf(evaluator, loss);
  const starts = parameters.map(({ start }) => start);
  const nonlinear = [...parameters.keys()].filter((index) => !linear.includes(index));
  const scales = [...problem.inputs, problem.target]
    .flatMap(({ values }) => [magnitudeOf(values), spreadOf(values).deviation || 1])
    .flatMap((size) => [size, 1 / size]);

  function drawn(index: number, reach: number): number {
    const { start, min, max } = parameters[index];
    if (max - min < Infinity && random.chance(0.5)) return min + (max - min) * random.uniform();
    if (random.chance(0.1)) {
      const { values } = random.pick(problem.inputs);
      return within({ min, max }, random.pick(values));
    }
    const scale = random.chance(0.4) ? start || 1 : random.pick(scales);
    const octave = random.chance(0.3) ? reach - 1 : random.between(-reach, reach - 1);
    const value = scale * twoToThe(octave) * (1 + random.uniform()) * (random.chance(0.25) ? -1 : 1);
    return within(
      { min, max },
      value < min ? min + Math.abs(value) : value > max ? max - Math.abs(value) : value,
    );
  }

  /** Half of the guesses keep what has been found, but for one parameter. */
  function guess({ values }: Point, reach: number): number[] {
    if (nonlinear.length === 0 || random.chance(0.5)) return values.map((_, index) => drawn(index, reach));
    const index = random.pick(nonlinear);
    return values.with(index, drawn(index, reach));
  }

  const remoteness = ({ values }: Point) =>
    values.reduce((sum, value, at) => sum + ln(1 + Math.abs((value - starts[at]) / (starts[at] || 1))), 0);
  const isLower = (a: Point, b: Point) => a.error * (1 + TIE) + floor < b.error;
  const better = (a: Point, b: Point) =>
    isLower(b, a) || (!isLower(a, b) && b.error < Infinity && remoteness(b) < remoteness(a)) ? b : a;

  let best = [landscape.at(starts), landscape.solved(starts)]
    .map((start) => landscape.descend(start, LONG_DESCENT))
    .reduce(better);
  yield best;

  for (const reach of REACHES) {
    if (best.error <= floor || (nonlinear.length === 0 && best.error < Infinity)) return;
    const draws = Array.from({ length: DRAWS }, () => landscape.solved(guess(best, reach))).filter(
      ({ error }) => error < Infinity,
    );
    const others = draws.splice(0, OTHER_DRAWS);
    const promising = draws.sort((a, b) => a.error - b.error).slice(0, BEST_DRAWS);
    const ends = [...promising, ...others].map((start) => landscape.descend(start, SHORT_DESCENT));
    if (ends.length > 0) best = better(best, landscape.descend(ends.reduce(better), LONG_DESCENT));
    yield best;
  }
}

import { type Separable, variableProjection } from '../../evaluation/screening/variable-projection.js';
import { combination, exponentials, productOf } from '../../evaluation/screening/vectors.js';
import type { Climber, Term } from './term.js';

const MOST_STEPS = 12;
const MOST_EXPONENTS = 32;
/** An exponent this near a whole number is taken to be one, and not a half. */
const NEAR_WHOLE = 0.33;

const rounded = (exponent: number): number =>
  Math.abs(exponent - Math.round(exponent)) < NEAR_WHOLE
    ? Math.round(exponent)
    : Math.round(2 * exponent) / 2;

/**
 * The terms with all the exponents of their positive inputs tuned together as real numbers, and then
 * rounded. One step at a time, each term would stay where it best makes up for the others' faults.
 */
export function relaxed(
  climber: Climber,
  target: Float64Array,
  terms: readonly Term[],
  given: readonly Term[],
): readonly Term[] {
  const { inputs, centred } = climber.logs;
  const fixed = terms.filter((term) => given.includes(term));
  const free = terms.filter((term) => !given.includes(term));
  const count = free.length * inputs.length;
  if (count === 0 || count > MOST_EXPONENTS) return terms;
  const shiftsOf = (all: readonly number[], at: number) =>
    all.slice(at * inputs.length, (at + 1) * inputs.length);
  const sum: Separable = (shifts) => {
    const moved = free.map(({ column }, at) =>
      productOf(column, exponentials(combination(centred, shiftsOf(shifts, at)))),
    );
    return {
      columns: [...moved, ...fixed.map(({ column }) => column)],
      slopes: (coefficients) =>
        moved.flatMap((column, at) => {
          const part = combination([column], [coefficients[at]]);
          return centred.map((log) => productOf(part, log));
        }),
    };
  };
  const { parameters } = variableProjection(sum, target, new Array(count).fill(0), MOST_STEPS, climber.spend);
  const shifted = free.map((term, at) =>
    climber.shifted(
      term,
      shiftsOf(parameters, at).map((shift, index) => {
        const old = term.powers.get(inputs[index]) ?? 0;
        return rounded(old + shift) - old;
      }),
    ),
  );
  return [...fixed, ...shifted];
}

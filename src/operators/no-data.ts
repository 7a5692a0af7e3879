import type { Problem } from '../data/problem.js';
import { names } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';

/**
 * A problem that only names the variables, for a fitness that needs no table. It works in any space of formulas.
 *
 * @example evolve(algorithm, { problem: noData(['angle', 'spin']) })
 */
export function noData(variables: readonly string[]): Problem {
  const column = (name: string) => ({ name, values: Float64Array.of(1) });
  return {
    rows: 1,
    inputs: decode(names, variables, 'the variables').map(column),
    target: column('fitness'),
  };
}

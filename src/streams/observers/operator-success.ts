import { OPERATOR_PREFIX } from '../measurements.js';
import type { State } from '../state.js';

export interface Success {
  readonly uses: number;
  /** The uses whose child left the recipe with a lower first objective than its root parent's. */
  readonly successes: number;
  readonly rate: number;
}

/**
 * How each crossover and mutation has fared, by name. The run needs `countOperators: true`.
 *
 * @example evolve(algorithm, { problem, countOperators: true }).pipe(map(operatorSuccess))
 */
export const operatorSuccess = ({ measurements }: Pick<State, 'measurements'>): Record<string, Success> =>
  Object.fromEntries(
    Object.entries(measurements)
      .filter(([name]) => name.startsWith(OPERATOR_PREFIX))
      .map(([name, { count, sum }]) => [
        name.slice(OPERATOR_PREFIX.length),
        { uses: count, successes: sum, rate: sum / count },
      ]),
  );

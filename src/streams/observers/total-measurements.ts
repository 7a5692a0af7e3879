import { type MonoTypeOperatorFunction, scan } from 'rxjs';
import { combined } from '../measurements.js';
import type { State } from '../state.js';

/**
 * Passes on each snapshot with the `measurements` of all generations so far in place of its own.
 *
 * @example evolve(algorithm, options).pipe(totalMeasurements(), last(), map(operatorSuccess))
 */
export const totalMeasurements = <
  T extends Pick<State, 'generation' | 'measurements'>,
>(): MonoTypeOperatorFunction<T> =>
  scan<T, T>((earlier, snapshot) => ({
    ...snapshot,
    // A run that is interrupted before a generation's first slot ends by repeating the generation before.
    measurements:
      snapshot.generation === earlier.generation
        ? earlier.measurements
        : combined(earlier.measurements, snapshot.measurements),
  }));

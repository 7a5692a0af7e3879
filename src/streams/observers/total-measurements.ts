import { type MonoTypeOperatorFunction, scan } from 'rxjs';
import { type Measurements, summaries } from '../measurements.js';
import type { State } from '../state.js';

function merged(earlier: Measurements, later: Measurements): Measurements {
  const totals = new Map(Object.entries(earlier));
  for (const [name, summary] of Object.entries(later))
    totals.set(name, summaries.concat(totals.get(name) ?? summaries.empty, summary));
  return Object.fromEntries(totals);
}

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
        : merged(earlier.measurements, snapshot.measurements),
  }));

import { defer, finalize, type MonoTypeOperatorFunction, map } from 'rxjs';
import { InputError } from '../validation/input-error.js';
import type { Snapshot, State } from './state.js';

const PERIOD_MILLISECONDS = 2000;

/**
 * Saves the first state, then one every so many generations or every two seconds, and the last however
 * the run ends. A failure does not end the run: snapshots report it until a later save succeeds.
 */
export const saving =
  <G>(save: (state: State<G>) => void, interval?: number): MonoTypeOperatorFunction<Snapshot<G>> =>
  (snapshots) =>
    defer(() => {
      let unsaved: State<G> | undefined;
      let savedAt = -Infinity;
      let checkpointFailure: string | undefined;

      function flush(): void {
        if (!unsaved) return;
        try {
          save(unsaved);
          checkpointFailure = undefined;
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          checkpointFailure = error.message;
        }
        [unsaved, savedAt] = [undefined, performance.now()];
      }

      return snapshots.pipe(
        map((snapshot) => {
          const { state, stopReason } = snapshot;
          // Before a whole first generation there is nothing worth more than an earlier checkpoint.
          if (state.generation >= 0) unsaved = state;
          const isDue = interval
            ? state.generation % interval === 0
            : performance.now() - savedAt >= PERIOD_MILLISECONDS;
          if (isDue || stopReason) flush();
          return checkpointFailure ? { ...snapshot, checkpointFailure } : snapshot;
        }),
        finalize(flush),
      );
    });

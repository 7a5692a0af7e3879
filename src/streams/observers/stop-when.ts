import { type MonoTypeOperatorFunction, map, pipe, takeWhile } from 'rxjs';
import { callable } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import type { StopRule } from '../algorithm.js';
import type { Snapshot } from '../state.js';

/**
 * Ends a run from outside, as an algorithm's `until` does from inside: the last snapshot has the rule's reason.
 *
 * @example evolve(algorithm, { problem }).pipe(stopWhen(stagnation(20)))
 */
export function stopWhen<G>(rule: StopRule<G>): MonoTypeOperatorFunction<Snapshot<G>> {
  decode(callable(), rule, 'the rule of `stopWhen`');
  return pipe(
    map((snapshot) => ({ ...snapshot, stopReason: snapshot.stopReason ?? rule(snapshot) })),
    takeWhile(({ stopReason }) => !stopReason, true),
  );
}

import { type MonoTypeOperatorFunction, mergeMap } from 'rxjs';
import { branch } from '../../random/mix.js';
import { wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { type Child, isNewcomer, type Parents, type Slot } from '../candidate.js';

export type Unscored<G, S> = Slot<G, S> | Parents<G, S> | Child<G, S>;

/** A run can stop only between slots, so one slot must stay short. */
const copyCount = wholeNumber(1, 1000);

/**
 * Multiplies each candidate within its slot. Each copy draws random numbers of its own, where
 * copies made by a plain `mergeMap` would stay twins. A newcomer stays alone.
 */
export function copies<In extends Unscored<unknown, unknown>>(count: number): MonoTypeOperatorFunction<In> {
  decode(copyCount, count, 'the number of copies');
  return mergeMap((candidate) =>
    (candidate.stage === 'slot' ? candidate.newcomer !== undefined : isNewcomer(candidate))
      ? [candidate]
      : Array.from({ length: count }, (_, copy) => ({ ...candidate, key: branch(candidate.key, 2 + copy) })),
  );
}

import { filter, type MonoTypeOperatorFunction, map, pipe } from 'rxjs';
import { branch } from '../../random/mix.js';
import { Random } from '../../random/random.js';
import { callable } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { isNewcomer, type Scored } from '../candidate.js';

export type Acceptance<G = unknown, S = unknown> = (child: Scored<G, S>, random: Random) => boolean;

/**
 * Lets through the children that pass a test. The slot of one that fails stays empty.
 *
 * @example accept(betterThanParents())
 */
export function accept<G, S>(
  passes: Acceptance<NoInfer<G>, NoInfer<S>>,
): MonoTypeOperatorFunction<Scored<G, S>> {
  decode(callable(), passes, 'the test of `accept`');
  return pipe(
    filter((child) => isNewcomer(child) || child.context.acceptsAll || passes(child, new Random(child.key))),
    map((child) => ({ ...child, key: branch(child.key, 0) })),
  );
}

import { defer, from, map, type Observable, reduce, takeWhile } from 'rxjs';
import { memoised } from '../math/memoised.js';
import type { Slot } from '../operators/candidate.js';
import { byFitness, type Individual, type Population } from '../operators/individual.js';
import type { Space } from '../operators/space.js';
import { branch } from '../random/mix.js';
import { Random } from '../random/random.js';
import type { Algorithm } from './algorithm.js';
import type { Chunk, Outcome, Round } from './round.js';
import { SlotAccount } from './slot-account.js';

/** A chunk holds its thread for about this many milliseconds at most, so that stopping is quick. */
export const LONGEST_CHUNK = 10;

/** Fills a chunk of a round's slots, or the first few if they are slow, and emits their outcomes once, in order. */
export type Breeder<G> = (round: Round<G>, chunk: Chunk) => Observable<Outcome<G>[]>;

const populationOf = memoised(
  (members: readonly Individual[]): Population => ({ members, order: byFitness }),
);

/** Runs an algorithm's recipe on this thread. Offspring are made nowhere else. */
export function breeder<G, S extends Space<G>>(
  { create, recipe }: Pick<Algorithm<G, S>, 'create' | 'recipe'>,
  space: S,
): Breeder<G> {
  function slotFor(context: SlotAccount<G, S>): Slot<G, S> {
    const { round, index } = context;
    const key = branch(round.key, index);
    let newcomer: G | undefined;
    if (round.purpose === 'create') newcomer = create(context, new Random(branch(key, 1)));
    if (round.purpose === 'rescore') newcomer = round.members[index].genome;
    return { stage: 'slot', context, key, newcomer };
  }

  return (round, { first, count }) =>
    defer(() => {
      const population = populationOf(round.members);
      const accounts: SlotAccount<G, S>[] = [];
      for (let index = first; index < first + count; index++)
        accounts.push(new SlotAccount(space, round, population, index));
      const deadline = performance.now() + 2 * LONGEST_CHUNK;
      let begun = 0;
      return from(accounts).pipe(
        takeWhile(() => (begun === 0 || performance.now() < deadline) && ++begun > 0),
        map(slotFor),
        recipe,
        reduce((all, child) => {
          all[child.context.index - first].receive(child);
          return all;
        }, accounts),
        map((all) => all.slice(0, begun).map((account) => account.close())),
      );
    });
}

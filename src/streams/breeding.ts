import { none, type Option, some } from 'fp-ts/lib/Option.js';
import { defer, from, map, type Observable, reduce } from 'rxjs';
import type { Precision } from '../math/float.js';
import { memoised } from '../math/memoised.js';
import type { Context, Scored, Slot } from '../operators/candidate.js';
import { byFitness, type Individual, type Population } from '../operators/individual.js';
import type { Space } from '../operators/space.js';
import { branch, type Key } from '../random/mix.js';
import { Random } from '../random/random.js';
import type { Algorithm } from './algorithm.js';
import { errorToBeat, type Staircase } from './front.js';

/** A number of slots to fill, with all that their recipe may know. It is the same on every thread. */
export interface Round<G> {
  /** `create` fills the slots with new genomes, and `rescore` with the members' own. */
  readonly purpose: 'create' | 'breed' | 'rescore';
  readonly slots: number;
  readonly key: Key;
  readonly generation: number;
  readonly precision: Precision;
  readonly members: readonly Individual<G>[];
  /** The reinserter's bound on a survivor's first objective. */
  readonly bound: number;
  readonly front: Staircase;
}

/** The slots from `first` on. */
export interface Chunk {
  readonly first: number;
  readonly count: number;
}

/** What became of a slot. */
export interface Outcome<G> {
  readonly cost: number;
  readonly demands64Bits: boolean;
  readonly offspring: Option<readonly Individual<G>[]>;
}

/** Fills a chunk of a round's slots, and emits their outcomes once, in order. */
export type Breeder<G> = (round: Round<G>, chunk: Chunk) => Observable<Outcome<G>[]>;

const populationOf = memoised(
  (members: readonly Individual[]): Population => ({ members, order: byFitness }),
);

class SlotAccount<G, S> implements Context<S> {
  readonly generation: number;
  readonly precision: Precision;
  cost = 0;
  demands64Bits = false;
  children: Scored<G, S>[] | undefined;

  constructor(
    readonly space: S,
    readonly round: Round<G>,
    readonly population: Population,
    readonly index: number,
  ) {
    this.generation = round.generation;
    this.precision = round.precision;
  }

  // These are bound, so that an operator can take them apart from its context.
  readonly survivalBound = (size: number): number =>
    Math.max(this.round.bound, errorToBeat(this.round.front, size));

  readonly spend = (evaluations: number): void => {
    this.cost += evaluations;
  };

  readonly demand64Bits = (): void => {
    this.demands64Bits = true;
  };
}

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

  function individual(
    { context, key, genome, fitness, operators, parents }: Scored<G, S>,
    sibling: number,
  ): Individual<G> {
    return {
      id: branch(key, sibling),
      genome,
      fitness,
      size: space.size(genome),
      hash: space.hash(genome),
      born: context.generation,
      origin: { operators, parents: parents.map(({ id }) => id) },
    };
  }

  function outcome({ cost, demands64Bits, children }: SlotAccount<G, S>): Outcome<G> {
    // A stage may delay candidates, so siblings are ordered by key, not by arrival.
    if (children && children.length > 1) children.sort((a, b) => a.key - b.key);
    return { cost, demands64Bits, offspring: children ? some(children.map(individual)) : none };
  }

  return (round, { first, count }) =>
    defer(() => {
      const population = populationOf(round.members);
      const accounts: SlotAccount<G, S>[] = [];
      for (let index = first; index < first + count; index++)
        accounts.push(new SlotAccount(space, round, population, index));
      return from(accounts).pipe(
        map(slotFor),
        recipe,
        reduce((all, child) => {
          const account = all[child.context.index - first];
          if (account.children) account.children.push(child);
          else account.children = [child];
          return all;
        }, accounts),
        map((all) => all.map(outcome)),
      );
    });
}

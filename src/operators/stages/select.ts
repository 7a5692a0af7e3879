import * as t from 'io-ts';
import { map, type OperatorFunction } from 'rxjs';
import { memoised } from '../../math/memoised.js';
import { branch } from '../../random/mix.js';
import { Random } from '../../random/random.js';
import { callable } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import type { Context, Parents, Slot } from '../candidate.js';
import type { Individual, Population } from '../individual.js';

/** Prepares once for each generation, and then picks one of its members at each call. */
export type Selector = (population: Population) => (random: Random) => Individual;

export interface Selectors {
  /** Picks the parent that the child is a changed copy of. */
  readonly root: Selector;
  /** Picks the parent that gives genes to a crossover. */
  readonly donor?: Selector;
}

const selectorFields = t.intersection([
  t.type({ root: callable<Selector>() }),
  t.partial({ donor: callable<Selector>() }),
]);

const NO_OPERATORS: readonly string[] = [];

/**
 * Gives each slot its parents. Selection does not look at genomes, so their type is left for the
 * next stage to settle; name it, as in `select<Tree, TreeSpace>(…)`, if that stage is your own.
 *
 * @example select({ root: tournament(5), donor: tournament(2) })
 */
export function select<G = never, S = never>(
  selectors: Selectors,
): OperatorFunction<Slot<unknown, unknown>, Parents<G, S>> {
  const { root, donor } = decode(selectorFields, selectors, 'the selectors of `select`');
  const parentsFrom = memoised((population: Population): ((random: Random) => Individual[]) => {
    const [pickRoot, pickDonor] = [root(population), donor?.(population)];
    return (random) => (pickDonor ? [pickRoot(random), pickDonor(random)] : [pickRoot(random)]);
  });
  return map(({ context, key, newcomer }) => {
    const parents = newcomer === undefined ? parentsFrom(context.population)(new Random(key)) : [];
    return {
      stage: 'parents',
      context: context as Context<S>,
      key: branch(key, 0),
      parents: parents as Individual<G>[],
      genome: (newcomer ?? parents[0].genome) as G,
      operators: NO_OPERATORS,
    };
  });
}

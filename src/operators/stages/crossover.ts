import * as t from 'io-ts';
import { map, mergeMap, type OperatorFunction } from 'rxjs';
import { branch } from '../../random/mix.js';
import { Random } from '../../random/random.js';
import { fraction } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { InputError } from '../../validation/input-error.js';
import { type Child, type Context, isNewcomer, type Parents } from '../candidate.js';
import { varied } from './varied.js';

export interface Crossover<G, S> {
  (parents: readonly [root: G, donor: G], context: Context<S>, random: Random): G;
  /** A crossover of two children gives the root parent's child and the donor's. */
  readonly both?: (
    parents: readonly [root: G, donor: G],
    context: Context<S>,
    random: Random,
  ) => readonly [G, G];
}

const crossoverOptions = t.partial({ probability: fraction });

function donorOf<G, S>({ parents }: Parents<G, S>) {
  if (parents.length < 2) throw new InputError('Crossover needs two parents. Give `select` a `donor`.');
  return parents[1];
}

/** The same parents in each other's roles, with random numbers of their own. */
function reversed<G, S>(candidate: Parents<G, S>): Parents<G, S> {
  const donor = donorOf(candidate);
  return {
    ...candidate,
    key: branch(candidate.key, 2),
    parents: [donor, candidate.parents[0]],
    genome: donor.genome,
  };
}

/**
 * Makes a child of both parents or, with the remaining probability, a copy of the root parent.
 * A crossover of two children fills each slot with both, or with a copy of each parent.
 *
 * @example crossover(subtreeCrossover(), { probability: 0.9 })
 */
export function crossover<G, S>(
  cross: Crossover<G, S>,
  options: { readonly probability?: number } = {},
): OperatorFunction<Parents<G, S>, Child<G, S>> {
  const { probability = 1 } = decode(crossoverOptions, options, 'the options of `crossover`');
  const { both, name } = cross;
  if (!both) {
    return map((candidate) => {
      const { genome, context, key } = candidate;
      const random = new Random(key);
      if (isNewcomer(candidate) || !random.chance(probability)) return varied(candidate, genome);
      return varied(candidate, cross([genome, donorOf(candidate).genome], context, random), name);
    });
  }
  return mergeMap((candidate) => {
    const { genome, context, key } = candidate;
    if (isNewcomer(candidate)) return [varied(candidate, genome)];
    const random = new Random(key);
    const sibling = reversed(candidate);
    if (!random.chance(probability)) return [varied(candidate, genome), varied(sibling, sibling.genome)];
    const [first, second] = both([genome, sibling.genome], context, random);
    return [varied(candidate, first, name), varied(sibling, second, name)];
  });
}

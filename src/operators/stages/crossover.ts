import * as t from 'io-ts';
import { map, type OperatorFunction } from 'rxjs';
import { Random } from '../../random/random.js';
import { fraction } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { InputError } from '../../validation/input-error.js';
import { type Child, type Context, isNewcomer, type Parents } from '../candidate.js';
import { varied } from './varied.js';

export type Crossover<G, S> = (
  parents: readonly [root: G, donor: G],
  context: Context<S>,
  random: Random,
) => G;

const crossoverOptions = t.partial({ probability: fraction });

/**
 * Makes a child of both parents or, with the remaining probability, a copy of the root parent.
 *
 * @example crossover(subtreeCrossover(), { probability: 0.9 })
 */
export function crossover<G, S>(
  cross: Crossover<G, S>,
  options: { readonly probability?: number } = {},
): OperatorFunction<Parents<G, S>, Child<G, S>> {
  const { probability = 1 } = decode(crossoverOptions, options, 'the options of `crossover`');
  return map((candidate) => {
    const { parents, genome, context, key } = candidate;
    const random = new Random(key);
    if (isNewcomer(candidate) || !random.chance(probability)) return varied(candidate, genome);
    if (parents.length < 2) throw new InputError('Crossover needs two parents. Give `select` a `donor`.');
    return varied(candidate, cross([genome, parents[1].genome], context, random), cross.name);
  });
}

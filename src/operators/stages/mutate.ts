import * as t from 'io-ts';
import { map, type OperatorFunction } from 'rxjs';
import { Random } from '../../random/random.js';
import { fraction, trueOrFalse } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { type Child, type Context, isNewcomer, type Parents } from '../candidate.js';
import { varied } from './varied.js';

export interface Mutation<G, S> {
  (genome: G, context: Context<S>, random: Random): G;
  /** A mixture gives the mutation that it has drawn, so that the child's origin can name it. */
  readonly draw?: (random: Random, context: Context<S>) => Mutation<G, S>;
}

export interface MutateOptions {
  /** 1 by default. */
  readonly probability?: number;
  /** Leaves alone a child that an earlier stage has already changed. */
  readonly onlyCopies?: boolean;
}

const mutateOptions = t.partial({ probability: fraction, onlyCopies: trueOrFalse });

/**
 * Changes a child, or a copy of the root parent if it follows `select`.
 *
 * @example mutate(oneOf(onePoint(), changeFunction()), { probability: 0.25 })
 */
export function mutate<G, S>(
  mutation: Mutation<G, S>,
  options: MutateOptions = {},
): OperatorFunction<Parents<G, S> | Child<G, S>, Child<G, S>> {
  const { probability = 1, onlyCopies = false } = decode(mutateOptions, options, 'the options of `mutate`');
  return map((candidate) => {
    const { genome, context, key, operators } = candidate;
    const random = new Random(key);
    const spared = isNewcomer(candidate) || (onlyCopies && operators.length > 0);
    if (spared || !random.chance(probability)) return varied(candidate, genome);
    const drawn = mutation.draw?.(random, context) ?? mutation;
    return varied(candidate, drawn(genome, context, random), drawn.name);
  });
}

import * as t from 'io-ts';
import { filter, map, type OperatorFunction, pipe } from 'rxjs';
import { branch } from '../../random/mix.js';
import { Random } from '../../random/random.js';
import { callable, satisfying, trueOrFalse } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { InputError, shown } from '../../validation/input-error.js';
import { type Child, type Context, isNewcomer, type Scored } from '../candidate.js';
import type { Space } from '../space.js';

/**
 * A number to minimise, where NaN counts as the worst. Once it is sure to end above `bound`, it may
 * give infinity in place of its value.
 */
export interface Objective<G, S> {
  (genome: G, context: Context<S>, bound: number): number;
  /** The signed error on each row or case, for `keepErrors`. */
  readonly errors?: (genome: G, context: Context<S>) => Float64Array;
}

/** Improves a genome for an objective, and charges for that. It gives the value too if it came to know it. */
export type Tuner<G, S, O> = (
  genome: G,
  objective: O,
  context: Context<S>,
  random: Random,
  bound: number,
) => { readonly genome: G; readonly value?: number };

export interface EvaluateOptions<G, S, O> {
  /** A local search on the first objective, before scoring. */
  readonly tune?: Tuner<G, S, O>;
  /**
   * Drops a child as soon as it is sure not to survive, which spares the rest of its rows. Use it
   * unless a later stage changes fitness, or must see every child.
   */
  readonly dropHopeless?: boolean;
  /** Gives each individual the first objective's `errors`, which lexicase selection needs. */
  readonly keepErrors?: boolean;
}

const evaluateOptions = t.partial({ tune: callable(), dropHopeless: trueOrFalse, keepErrors: trueOrFalse });

export function worstIfUndefined(value: number): number {
  if (typeof value !== 'number') {
    const cure = (value as unknown) instanceof Promise ? ' To wait for a promise, use `evaluateAsync`.' : '';
    throw new InputError(`An objective must return a number, not ${shown(value)}.${cure}`);
  }
  return Number.isNaN(value) ? Infinity : value;
}

const objectiveList = satisfying('a function such as `nmse()`, or a list of them', (value) =>
  [value].flat().every((one) => typeof one === 'function'),
);

/**
 * Gives each child its fitness, with one value for each objective, at the cost of one evaluation.
 *
 * @example evaluate(nmse(), { tune: levenbergMarquardt({ iterations: 3 }) })
 */
export function evaluate<G, S extends Space<G>, O>(
  objectives: (O & Objective<G, S>) | readonly [O & Objective<G, S>, ...Objective<G, S>[]],
  options: EvaluateOptions<G, S, O> = {},
): OperatorFunction<Child<G, S>, Scored<G, S>> {
  decode(objectiveList, objectives, 'the objective of `evaluate`');
  const [first, ...others] = typeof objectives === 'function' ? [objectives] : objectives;
  decode(evaluateOptions, options, 'the options of `evaluate`');
  const { tune, dropHopeless = false, keepErrors = false } = options;
  if (keepErrors && !first.errors) throw new InputError('`keepErrors` needs an objective that has `errors`.');

  function score(child: Child<G, S>): Scored<G, S> | undefined {
    const { context, key, parents, operators } = child;
    const bounded = dropHopeless && !isNewcomer(child);
    const bound = bounded ? context.survivalBound(context.space.size(child.genome)) : Infinity;
    const tuned = tune?.(child.genome, first, context, new Random(key), bound);
    const genome = tuned ? tuned.genome : child.genome;
    if (tuned?.value === undefined) context.spend(1);
    const fitness = [worstIfUndefined(tuned?.value ?? first(genome, context, bound))];
    // A tie on the only objective goes to the incumbent.
    if (fitness[0] > bound || (fitness[0] === bound && bound < Infinity && others.length === 0))
      return undefined;
    for (const objective of others) fitness.push(worstIfUndefined(objective(genome, context, Infinity)));
    const errors = keepErrors ? first.errors?.(genome, context) : undefined;
    return { stage: 'scored', context, key: branch(key, 0), parents, genome, operators, fitness, errors };
  }

  return pipe(
    map(score),
    filter((scored) => scored !== undefined),
  );
}

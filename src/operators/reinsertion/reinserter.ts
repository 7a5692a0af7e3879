import * as t from 'io-ts';
import type { Random } from '../../random/random.js';
import { wholeNumber } from '../../validation/codecs.js';
import { byFitness, type Individual } from '../individual.js';
import { type Order, type OrderOptions, orderAmong, orderField } from '../order.js';
import type { Staircase } from '../pareto/staircase.js';

/** Chooses the next population, of at most `size`, from the parents and their offspring. */
export interface Reinserter {
  <G>(
    parents: readonly Individual<G>[],
    offspring: readonly Individual<G>[],
    size: number,
    random: Random,
  ): readonly Individual<G>[];
  /** A first objective above which no child can survive, if that is known before breeding. It may depend on the child's size. */
  readonly bound?: (parents: readonly Individual[], size: number) => number | Staircase;
}

export interface ElitismOptions extends OrderOptions {
  /** How many of the best parents always stay; 1 by default. */
  readonly elites?: number;
}

export const elitismOptions = t.partial({ ...orderField, elites: wholeNumber(0) });

/** Parents and offspring, each best first, in one order that has seen them all. */
export function ranked<G>(
  parents: readonly Individual<G>[],
  offspring: readonly Individual<G>[],
  order: Order = byFitness,
) {
  const { compare } = orderAmong([...parents, ...offspring], order);
  return { elders: parents.toSorted(compare), children: offspring.toSorted(compare), compare };
}

/** The bound of a reinserter in which a child has to beat a parent by fitness. */
export function worstParent(parents: readonly Individual[], size: number): number {
  return parents.length < size
    ? Infinity
    : parents.reduce((worst, { fitness }) => Math.max(worst, fitness[0]), -Infinity);
}

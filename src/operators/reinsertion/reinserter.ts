import * as t from 'io-ts';
import type { Random } from '../../random/random.js';
import { wholeNumber } from '../../validation/codecs.js';
import { byFitness, type Individual } from '../individual.js';

/** Chooses the next population, of at most `size`, from the parents and their offspring. */
export interface Reinserter {
  <G>(
    parents: readonly Individual<G>[],
    offspring: readonly Individual<G>[],
    size: number,
    random: Random,
  ): readonly Individual<G>[];
  /** A first objective above which no child can survive, if that is known before breeding. */
  readonly bound?: (parents: readonly Individual[], size: number) => number;
}

export interface ElitismOptions {
  /** How many of the best parents always stay; 1 by default. */
  readonly elites?: number;
}

export const elitismOptions = t.partial({ elites: wholeNumber(0) });

export const bestFirst = <G>(individuals: readonly Individual<G>[]): Individual<G>[] =>
  individuals.toSorted(byFitness.compare);

/** The bound of a reinserter in which a child has to beat a parent. */
export function worstParent(parents: readonly Individual[], size: number): number {
  return parents.length < size
    ? Infinity
    : parents.reduce((worst, { fitness }) => Math.max(worst, fitness[0]), -Infinity);
}

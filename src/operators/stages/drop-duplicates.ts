import { filter, type MonoTypeOperatorFunction } from 'rxjs';
import { memoised } from '../../math/memoised.js';
import { type Child, isNewcomer } from '../candidate.js';
import type { Population } from '../individual.js';
import type { Space } from '../space.js';

const hashesOf = memoised(({ members }: Population) => new Set(members.map(({ hash }) => hash)));

/**
 * Drops a child that has the hash of a member of the population, before it costs an evaluation.
 * Duplicates within one generation meet only in reinsertion: see `keepBest`.
 */
export function dropDuplicates<G, S extends Space<G>>(): MonoTypeOperatorFunction<Child<G, S>> {
  return filter(
    (child) =>
      isNewcomer(child) || !hashesOf(child.context.population).has(child.context.space.hash(child.genome)),
  );
}

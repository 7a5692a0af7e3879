import { filter, type MonoTypeOperatorFunction } from 'rxjs';
import { type Child, isNewcomer } from '../candidate.js';
import { membersByHash } from '../objectives/transposing.js';
import type { Space } from '../space.js';

/**
 * Drops a child that has the hash of a member of the population, before it costs an evaluation.
 * Duplicates within one generation meet only in reinsertion: see `keepBest`.
 */
export function dropDuplicates<G, S extends Space<G>>(): MonoTypeOperatorFunction<Child<G, S>> {
  return filter(
    (child) =>
      isNewcomer(child) ||
      !membersByHash(child.context.population).has(child.context.space.hash(child.genome)),
  );
}

import type { Individual } from '../individual.js';
import { bestFirst, type Reinserter, worstParent } from './reinserter.js';

function firstOfEachHash<G>(individuals: readonly Individual<G>[]): Individual<G>[] {
  const seen = new Set<number>();
  return individuals.filter(({ hash }) => !seen.has(hash) && seen.add(hash));
}

/**
 * Keeps the best of parents and offspring together; a parent wins a tie. With `distinct`, only the
 * best of those that share a hash can stay.
 */
export function keepBest({ distinct = false } = {}): Reinserter {
  const reinsert: Reinserter = (parents, offspring, size) => {
    const ranked = bestFirst([...parents, ...offspring]);
    return (distinct ? firstOfEachHash(ranked) : ranked).slice(0, size);
  };
  const bound = (parents: readonly Individual[], size: number) =>
    worstParent(distinct ? firstOfEachHash(parents) : parents, size);
  return Object.assign(reinsert, { bound });
}

import { subtreeHashes } from '../../encoding/hash.js';
import type { State } from '../state.js';

export interface Diversity {
  /** The number of different hashes, as a share of the population. */
  readonly distinct: number;
  /** The mean over all pairs of members of 1 − 2·|A ∩ B| / (|A| + |B|), for their multisets of parts. */
  readonly distance: number;
}

type Parts = ArrayLike<number> & Iterable<number>;

/** How many multisets there are of each size. */
type Holders = Map<number, number>;

/** For each part, and each repeat of it, the multisets that hold it. Two that meet in a group share one element. */
function holdersOfEachElement(multisets: readonly Parts[]): Holders[] {
  const byPart = new Map<number, Holders[]>();
  for (const parts of multisets) {
    const repeats = new Map<number, number>();
    for (const part of parts) {
      const repeat = repeats.get(part) ?? 0;
      repeats.set(part, repeat + 1);
      const groups = byPart.getOrInsert(part, []);
      groups[repeat] ??= new Map();
      groups[repeat].set(parts.length, (groups[repeat].get(parts.length) ?? 0) + 1);
    }
  }
  return [...byPart.values()].flat();
}

/** A shared element adds a similarity that depends only on the two sizes, so no pair need be visited. */
function meanDistance(multisets: readonly Parts[]): number {
  const pairsAmong = (count: number) => count * (count - 1);
  if (multisets.length < 2) return 0;
  let similarity = pairsAmong(multisets.filter(({ length }) => length === 0).length);
  for (const holders of holdersOfEachElement(multisets)) {
    for (const [size, count] of holders) {
      for (const [otherSize, otherCount] of holders) {
        const pairs = size === otherSize ? pairsAmong(count) : count * otherCount;
        similarity += (2 * pairs) / (size + otherSize);
      }
    }
  }
  return Math.max(0, 1 - similarity / pairsAmong(multisets.length));
}

/**
 * Diversity for any genome, given its parts as numbers. It is exact, and its time is linear in the population.
 *
 * @example diversityBy((bits) => Array.from(bits, (bit, at) => 2 * at + bit))
 */
export const diversityBy =
  <G>(partsOf: (genome: G) => Parts) =>
  ({ population }: Pick<State<G>, 'population'>): Diversity => ({
    distinct: new Set(population.map(({ hash }) => hash)).size / population.length,
    distance: meanDistance(population.map(({ genome }) => partsOf(genome))),
  });

/**
 * The diversity of a population of trees, whose parts are their subtrees' structural hashes.
 *
 * @example evolve(algorithm, options).pipe(map(diversity))
 */
export const diversity = diversityBy(subtreeHashes);

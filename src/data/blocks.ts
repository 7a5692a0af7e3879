import { Random } from '../random/random.js';
import type { Problem } from './problem.js';

type Arrangement = Pick<Problem, 'rows' | 'groups' | 'isOrdered'>;

/** For each row, the place of its group in the order that groups are dealt: that of time, or else a random one. */
function turnsOf(
  { rows, groups, isOrdered }: Arrangement,
  seed: number,
): { turns: Int32Array; count: number } {
  const known = new Map<number, number>();
  const turns = new Int32Array(rows).map((_, row) =>
    groups ? known.getOrInsert(groups[row], known.size) : row,
  );
  const count = groups ? known.size : rows;
  const order = isOrdered ? undefined : new Random(seed).permutation(count);
  return { turns: order ? turns.map((turn) => order[turn]) : turns, count };
}

/** How many rows or groups there are to deal. */
export const unitsIn = ({ rows, groups }: Arrangement): number => (groups ? new Set(groups).size : rows);

/**
 * Cuts the rows into blocks that end at these rising shares of them, and gives each row's block. A group
 * stays whole, and later rows go to later blocks. No block is empty, given a group or a row for each.
 */
export function blocksOf(arrangement: Arrangement, ends: readonly number[], seed: number): Int32Array {
  const { turns, count } = turnsOf(arrangement, seed);
  const sizes = new Int32Array(count);
  for (const turn of turns) sizes[turn]++;
  let [block, dealt] = [0, 0];
  const blocks = sizes.map((size, turn) => {
    const isFull = dealt + size / 2 >= ends[block] * arrangement.rows;
    const isNeeded = count - turn < ends.length - block;
    if (turn > 0 && block < ends.length - 1 && (isFull || isNeeded)) block++;
    dealt += size;
    return block;
  });
  return turns.map((turn) => blocks[turn]);
}

export const evenBlocks = (arrangement: Arrangement, count: number, seed: number): Int32Array =>
  blocksOf(
    arrangement,
    Array.from({ length: count }, (_, at) => (at + 1) / count),
    seed,
  );

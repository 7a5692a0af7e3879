import * as t from 'io-ts';
import { wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { byFitness, type Individual } from '../individual.js';
import type { Staircase } from '../pareto/staircase.js';
import type { Reinserter } from './reinserter.js';

const keepFrontOptions = t.partial({ depth: wholeNumber(1) });

/** The distinct individuals that fewer than `depth` others equal or beat in both size and first objective. */
function band<G>(individuals: readonly Individual<G>[], depth: number) {
  const bySize = individuals.toSorted((a, b) => a.size - b.size || byFitness.compare(a, b));
  const [sizes, errors]: number[][] = [[], []];
  let lowest: number[] = [];
  const hashes = new Set<number>();
  const members = bySize.filter(({ size, hash, fitness: [error] }) => {
    if (size !== sizes.at(-1)) hashes.clear();
    if (hashes.has(hash) || (lowest.length === depth && !(error < lowest[depth - 1]))) return false;
    hashes.add(hash);
    lowest = [...lowest, error].sort((a, b) => a - b).slice(0, depth);
    sizes.push(size);
    errors.push(lowest[depth - 1] ?? Infinity);
    return true;
  });
  return { members, bound: { sizes, errors } satisfies Staircase };
}

/**
 * Keeps the front of size against the first objective, `depth` individuals thick; 2 by default.
 * Short individuals live on as stepping stones, and a child need only beat those that are no
 * longer than itself. If there are too many, the fittest stay.
 */
export function keepFront(options: { readonly depth?: number } = {}): Reinserter {
  const { depth = 2 } = decode(keepFrontOptions, options, 'the options of `keepFront`');
  const reinsert: Reinserter = (parents, offspring, size) =>
    band([...parents, ...offspring], depth)
      .members.sort(byFitness.compare)
      .slice(0, size);
  return Object.assign(reinsert, { bound: (parents: readonly Individual[]) => band(parents, depth).bound });
}

import { type MonoTypeOperatorFunction, map } from 'rxjs';
import type { Tree } from '../../encoding/tree.js';
import { enclosure } from '../../evaluation/intervals.js';
import { widerRangesOf } from '../../evaluation/ranges.js';
import { positive } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import type { Scored } from '../candidate.js';
import type { TreeSpace } from '../tree-space.js';

/**
 * Worsens, by a share, the first objective of a child that may have a pole or be undefined in or
 * near the inputs' ranges. Such a child then lives only if the data clearly demands it.
 */
export function preferSafe(share = 0.1): MonoTypeOperatorFunction<Scored<Tree, TreeSpace>> {
  decode(positive, share, 'the share of `preferSafe`');
  return map((child) => {
    const { genome, fitness, context } = child;
    if (enclosure(genome, widerRangesOf(context.space.problem)).hazards.length === 0) return child;
    return { ...child, fitness: fitness.with(0, fitness[0] + share * Math.abs(fitness[0])) };
  });
}

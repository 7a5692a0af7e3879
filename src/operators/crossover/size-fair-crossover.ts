import { spanOf } from '../../encoding/node.js';
import { depthOf } from '../../encoding/subtrees.js';
import type { Limits, Tree } from '../../encoding/tree.js';
import type { Random } from '../../random/random.js';
import { randomNode } from '../random-node.js';
import { type ExchangeOptions, exchange, type TreeCrossover } from './exchange.js';

function fairGraft(donor: Tree, room: Limits, random: Random, removed: number): number {
  const longest = Math.min(room.maxLength, 1 + 2 * removed);
  const fits = (at: number) => spanOf(donor.nodes[at]) <= longest && depthOf(donor, at) <= room.maxDepth;
  let shorter = 0;
  let equal = 0;
  let longer = 0;
  let loss = 0;
  let gain = 0;
  for (let at = 0; at < donor.nodes.length; at++) {
    if (!fits(at)) continue;
    const growth = spanOf(donor.nodes[at]) - removed;
    if (growth < 0) shorter++;
    else if (growth > 0) longer++;
    else equal++;
    loss += Math.max(0, -growth);
    gain += Math.max(0, growth);
  }
  let sign = 0;
  if (shorter > 0 && longer > 0 && !(equal > 0 && random.chance(1 / removed))) {
    const meanLoss = loss / shorter;
    sign = random.chance(meanLoss / (meanLoss + gain / longer)) ? 1 : -1;
  }
  return randomNode(donor, (node, at) => Math.sign(spanOf(node) - removed) === sign && fits(at), random);
}

/**
 * Langdon's (2000) crossover against bloat. A subtree of n nodes is replaced by one of at most 2n + 1:
 * of the same length with chance 1/n, and else shorter or longer at odds that make the mean change 0.
 */
export const sizeFairCrossover = (options: ExchangeOptions = {}): TreeCrossover =>
  exchange('sizeFairCrossover', options, fairGraft);

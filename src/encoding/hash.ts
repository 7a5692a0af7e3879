import { avalanche, keyOf } from '../random/mix.js';
import { indexOf, isLeaf, kindOf, MAX_SPAN } from './node.js';
import type { Tree } from './tree.js';

// Two independent 32-bit hashes for each subtree that waits for its parent.
const highs = new Int32Array(MAX_SPAN);
const lows = new Int32Array(MAX_SPAN);

/** The root's hash. Each subtree's goes into `all`, if that is given. */
function hashUpwards({ nodes, vocabulary }: Tree, all?: Float64Array): number {
  let top = 0;
  for (let at = 0; at < nodes.length; at++) {
    const node = nodes[at];
    let high = Math.imul(4 * indexOf(node) + kindOf(node) + 1, 0x9e3779b1);
    let low = Math.imul(high, 0x2c1b3c6d) ^ 0x5bd1e995;
    if (!isLeaf(node)) {
      const { arity, commutative } = vocabulary.functions[indexOf(node)];
      const rank = commutative ? 1 : 0x01000193;
      for (let count = 0; count < arity; count++) {
        top--;
        high = (Math.imul(high, rank) + highs[top]) | 0;
        low = (Math.imul(low, rank) + lows[top]) | 0;
      }
    }
    highs[top] = avalanche(high);
    lows[top] = avalanche(low);
    if (all) all[at] = keyOf(highs[top], lows[top]);
    top++;
  }
  return keyOf(highs[0], lows[0]);
}

/**
 * 53 bits that stand for a tree's functions, variables and shape. They ignore its numbers and the
 * order of commutative operands, so `2*a + b` and `b + 3*a` have one hash.
 */
export const structuralHash = (tree: Tree): number => hashUpwards(tree);

/** The structural hash of the subtree at each position. */
export function subtreeHashes(tree: Tree): Float64Array {
  const hashes = new Float64Array(tree.nodes.length);
  hashUpwards(tree, hashes);
  return hashes;
}

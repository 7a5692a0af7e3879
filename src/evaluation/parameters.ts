import { indexOf, isLeaf, isTunable, MAX_SPAN, spanOf } from '../encoding/node.js';
import { primitives } from '../encoding/primitives.js';
import type { Tree } from '../encoding/tree.js';

/** Tuning takes time and memory in the square of this number. Later leaves keep their values. */
export const MAX_PARAMETERS = 512;

/** For each node, the root of the product or quotient that it is a factor of. */
const products = new Int32Array(MAX_SPAN);
/** For the root of each product, its first factor that can carry its scale. */
const scales = new Int32Array(MAX_SPAN);

/**
 * The positions of the leaves that are worth tuning, in rising order. One scale serves a whole
 * product, so in `2a · 3b / 4c` only the first weight counts, and none if the tree is scaled from outside.
 */
export function parametersOf({ nodes, vocabulary }: Tree, scaled: boolean): number[] {
  const root = nodes.length - 1;
  products[root] = root;
  for (let at = root; at >= 0; at--) {
    const node = nodes[at];
    if (isLeaf(node)) {
      if (isTunable(node)) scales[products[at]] = at;
      continue;
    }
    const primitive = vocabulary.functions[indexOf(node)];
    const multiplies = primitive === primitives.mul || primitive === primitives.div;
    for (let child = at - 1; child > at - spanOf(node); child -= spanOf(nodes[child])) {
      products[child] = multiplies ? products[at] : child;
    }
  }
  const parameters: number[] = [];
  for (let at = 0; at <= root && parameters.length < MAX_PARAMETERS; at++) {
    if (isTunable(nodes[at]) && scales[products[at]] === at && !(scaled && products[at] === root))
      parameters.push(at);
  }
  return parameters;
}

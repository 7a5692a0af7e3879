import { applyToList } from '../../encoding/build.js';
import { depthOf, levelAt, splice, subtree } from '../../encoding/subtrees.js';
import { functionsUpTo, randomFunction } from '../creation/symbols.js';
import { named } from '../named.js';
import { randomNode } from '../random-node.js';
import { type NewSubtreeOptions, newSubtrees } from './new-subtrees.js';
import type { TreeMutation } from './tree-mutation.js';

/** Makes a subtree an argument of a new function. The other arguments are new, and share the room left. */
export function insertSubtree(options: NewSubtreeOptions = {}): TreeMutation {
  const create = newSubtrees('insertSubtree', options);
  return named('insertSubtree', (tree, context, random) => {
    const { maxLength, maxDepth } = context.space.limits;
    const spare = maxLength - tree.nodes.length;
    const primitive = randomFunction(functionsUpTo(context.space, spare), random);
    if (!primitive) return tree;
    const at = randomNode(tree, (_, at) => levelAt(tree, at) + depthOf(tree, at) <= maxDepth, random);
    if (at < 0) return tree;
    const others = primitive.arity - 1;
    const room = { maxLength: Math.floor((spare - 1) / others), maxDepth: maxDepth - levelAt(tree, at) };
    const args = Array.from({ length: others }, () => create(context, random, room));
    args.splice(random.between(0, others), 0, subtree(tree, at));
    return splice(tree, at, applyToList(primitive, args));
  });
}

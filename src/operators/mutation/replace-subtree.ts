import { roomAt, splice } from '../../encoding/subtrees.js';
import { type NewSubtreeOptions, newSubtrees } from './new-subtrees.js';
import { anyNode, atRandomNode, type TreeMutation } from './tree-mutation.js';

/** Replaces a subtree by a new one. */
export function replaceSubtree(options: NewSubtreeOptions = {}): TreeMutation {
  const create = newSubtrees('replaceSubtree', options);
  return atRandomNode('replaceSubtree', anyNode, (tree, at, context, random) =>
    splice(tree, at, create(context, random, roomAt(tree, at, context.space.limits))),
  );
}

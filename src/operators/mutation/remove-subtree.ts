import { isLeaf } from '../../encoding/node.js';
import { childrenAt, splice } from '../../encoding/subtrees.js';
import { atRandomNode, type TreeMutation } from './tree-mutation.js';

/** Replaces a function by one of its arguments, which removes the function and the other arguments. */
export const removeSubtree = (): TreeMutation =>
  atRandomNode(
    'removeSubtree',
    (node) => !isLeaf(node),
    (tree, at, _, random) => splice(tree, at, tree, random.pick(childrenAt(tree, at))),
  );

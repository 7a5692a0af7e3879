import { isLeaf, spanOf } from '../../encoding/node.js';
import { childrenAt, lengthAt } from '../../encoding/subtrees.js';
import { copyNodes, edited } from '../../encoding/tree.js';
import { named } from '../named.js';
import { randomNode } from '../random-node.js';
import type { TreeMutation } from './tree-mutation.js';

/** Puts the arguments of one function that has several in a random order, perhaps the same. */
export const shuffleSubtrees = (): TreeMutation =>
  named('shuffleSubtrees', (tree, _, random) => {
    const at = randomNode(
      tree,
      (node, at) => !isLeaf(node) && spanOf(node) > 1 + lengthAt(tree, at - 1),
      random,
    );
    if (at < 0) return tree;
    return edited(tree, (nodes, values) => {
      let end = at - lengthAt(tree, at) + 1;
      for (const child of random.shuffled(childrenAt(tree, at))) {
        const length = lengthAt(tree, child);
        copyNodes(tree, child - length + 1, length, { ...tree, nodes, values }, end);
        end += length;
      }
    });
  });

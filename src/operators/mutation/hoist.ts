import { rootOf, subtree } from '../../encoding/subtrees.js';
import { named } from '../named.js';
import type { TreeMutation } from './tree-mutation.js';

/** Makes one of a tree's smaller subtrees the whole tree. */
export const hoist = (): TreeMutation =>
  named('hoist', (tree, _, random) => subtree(tree, random.below(rootOf(tree))));

import { simplify } from '../../encoding/algebra/simplify.js';
import type { Tree } from '../../encoding/tree.js';
import type { Objective } from '../stages/evaluate.js';
import type { TreeSpace } from '../tree-space.js';

/** The number of nodes in the formula's canonical form, so that two spellings of one formula are equally complex. */
export const simplifiedSize =
  (): Objective<Tree, TreeSpace> =>
  (tree, { space: { functions } }) =>
    simplify(tree, { functions }).nodes.length;

import type { Node } from '../../encoding/node.js';
import type { Tree } from '../../encoding/tree.js';
import type { Random } from '../../random/random.js';
import { named } from '../named.js';
import { randomNode } from '../random-node.js';
import type { Mutation } from '../stages/mutate.js';
import type { TreeContext, TreeSpace } from '../tree-space.js';

export type TreeMutation = Mutation<Tree, TreeSpace>;

/** A mutation that changes a tree at one node that passes the test, and leaves a tree with none alone. */
export const atRandomNode = (
  name: string,
  test: (node: Node) => boolean,
  change: (tree: Tree, at: number, context: TreeContext, random: Random) => Tree,
): TreeMutation =>
  named(name, (tree, context, random) => {
    const at = randomNode(tree, test, random);
    return at < 0 ? tree : change(tree, at, context, random);
  });

export const anyNode = (): boolean => true;

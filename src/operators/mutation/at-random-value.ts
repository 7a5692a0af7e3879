import { isTunable, type Node } from '../../encoding/node.js';
import { edited } from '../../encoding/tree.js';
import type { Random } from '../../random/random.js';
import { finiteOr } from '../creation/symbols.js';
import type { TreeSpace } from '../tree-space.js';
import { atRandomNode, type TreeMutation } from './tree-mutation.js';

/** A mutation that changes one tunable constant or weight. A change that overflows is not made. */
export const atRandomValue = (
  name: string,
  change: (value: number, random: Random, space: TreeSpace, leaf: Node) => number,
): TreeMutation =>
  atRandomNode(name, isTunable, (tree, at, { space }, random) =>
    edited(tree, (nodes, values) => {
      values[at] = finiteOr(values[at], change(values[at], random, space, nodes[at]));
    }),
  );

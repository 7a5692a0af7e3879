import { isTunable } from '../../encoding/node.js';
import { edited } from '../../encoding/tree.js';
import { randomValue } from '../creation/symbols.js';
import { atRandomNode, type TreeMutation } from './tree-mutation.js';

/** Adds a random number, drawn as a new leaf's value is, to one constant or weight. */
export const onePoint = (): TreeMutation =>
  atRandomNode('onePoint', isTunable, (tree, at, { space }, random) =>
    edited(tree, (nodes, values) => {
      values[at] += randomValue(space, nodes[at], random);
    }),
  );

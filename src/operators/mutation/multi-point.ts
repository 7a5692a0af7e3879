import { isTunable } from '../../encoding/node.js';
import { edited } from '../../encoding/tree.js';
import { finiteOr, randomValue } from '../creation/symbols.js';
import { named } from '../named.js';
import type { TreeMutation } from './tree-mutation.js';

/** Adds a random number of its own, drawn as a new leaf's value is, to every constant and weight. */
export const multiPoint = (): TreeMutation =>
  named('multiPoint', (tree, { space }, random) =>
    edited(tree, (nodes, values) => {
      for (let at = 0; at < nodes.length; at++) {
        if (!isTunable(nodes[at])) continue;
        values[at] = finiteOr(values[at], values[at] + randomValue(space, nodes[at], random));
      }
    }),
  );

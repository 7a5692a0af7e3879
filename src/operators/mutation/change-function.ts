import { functionNode, indexOf, isLeaf, spanOf } from '../../encoding/node.js';
import { edited } from '../../encoding/tree.js';
import { randomFunction } from '../creation/symbols.js';
import { atRandomNode, type TreeMutation } from './tree-mutation.js';

/** Makes one function any allowed function of the same arity. */
export const changeFunction = (): TreeMutation =>
  atRandomNode(
    'changeFunction',
    (node) => !isLeaf(node),
    (tree, at, { space }, random) =>
      edited(tree, (nodes) => {
        const { functions } = tree.vocabulary;
        const { arity } = functions[indexOf(nodes[at])];
        const choice = space.symbols.ofArity.at(arity);
        const other = choice && randomFunction(choice, random);
        if (other) nodes[at] = functionNode(functions.indexOf(other), spanOf(nodes[at]));
      }),
  );

import { CONSTANT, isTunable, kindOf } from '../../encoding/node.js';
import { primitiveAt } from '../../encoding/subtrees.js';
import type { Tree } from '../../encoding/tree.js';
import type { TreeSpace } from '../tree-space.js';
import { allowsConstants, allowsVariables } from './symbols.js';

/** The first symbol of a tree that its space rules out, in words, if there is one. */
export function foreignSymbol(tree: Tree, space: TreeSpace): string | undefined {
  for (const [at, node] of tree.nodes.entries()) {
    const primitive = primitiveAt(tree, at);
    if (primitive) {
      if (!space.functions.includes(primitive)) return `the function "${primitive.name}"`;
    } else if (kindOf(node) === CONSTANT) {
      if (!allowsConstants(space)) return 'a constant';
      if (space.fixedConstants && isTunable(node)) return 'a tunable constant';
    } else {
      if (!allowsVariables(space)) return 'a variable';
      if (space.plainVariables && (isTunable(node) || tree.values[at] !== 1)) return 'a weight';
    }
  }
  return undefined;
}

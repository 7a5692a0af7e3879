import { simplify } from '../../encoding/algebra/simplify.js';
import { isWithin, primitiveAt } from '../../encoding/subtrees.js';
import { named } from '../named.js';
import type { TreeMutation } from './tree-mutation.js';

/**
 * Puts a tree in canonical form, unless that needs a function or a depth that the space forbids.
 * Before `dropDuplicates`, it keeps a search from testing one expression in two forms.
 */
export const simplification = (): TreeMutation =>
  named('simplification', (tree, { space: { functions, limits } }) => {
    const simple = simplify(tree, { functions });
    const isAllowed = simple.nodes.every((_, at) =>
      functions.includes(primitiveAt(simple, at) ?? functions[0]),
    );
    return simple.nodes.length === 1 || (isAllowed && isWithin(simple, limits)) ? simple : tree;
  });

import { simplify } from '../../encoding/algebra/simplify.js';
import { named } from '../named.js';
import { admits } from '../tree-space.js';
import type { TreeMutation } from './tree-mutation.js';

/**
 * Puts a tree in canonical form, unless that needs a function or a depth that the space forbids.
 * Before `dropDuplicates`, it keeps a search from testing one expression in two forms.
 */
export const simplification = (): TreeMutation =>
  named('simplification', (tree, { space }) => {
    const simple = simplify(tree, { functions: space.functions });
    return admits(space, simple) ? simple : tree;
  });

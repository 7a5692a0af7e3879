import { changeFunction } from './change-function.js';
import { changeVariable } from './change-variable.js';
import { insertSubtree } from './insert-subtree.js';
import { multiPoint } from './multi-point.js';
import { oneOf } from './one-of.js';
import { onePoint } from './one-point.js';
import { removeSubtree } from './remove-subtree.js';
import { replaceSubtree } from './replace-subtree.js';
import type { TreeMutation } from './tree-mutation.js';

/** One of the usual mutations of numbers, symbols and subtrees, all equally likely. */
export const anyMutation = (): TreeMutation =>
  oneOf(
    onePoint(),
    multiPoint(),
    changeVariable(),
    changeFunction(),
    removeSubtree(),
    replaceSubtree({ maxLength: 7 }),
    insertSubtree({ maxLength: 7 }),
  );

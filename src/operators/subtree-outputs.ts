import { subtree } from '../encoding/subtrees.js';
import type { Tree } from '../encoding/tree.js';
import { outputs } from '../evaluation/outputs.js';
import type { TreeContext } from './tree-space.js';

/** A subtree's value on each training row, for semantic operators. It costs its share of the tree's nodes. */
export function subtreeOutputs(tree: Tree, at: number, context: TreeContext): Float64Array {
  const { inputs, rows } = context.space.problem;
  const part = subtree(tree, at);
  context.spend(part.nodes.length / tree.nodes.length);
  return outputs(
    part,
    inputs.map(({ values }) => values),
    rows,
    context.precision,
  );
}

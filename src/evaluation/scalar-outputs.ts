import { CONSTANT, indexOf, kindOf, VARIABLE } from '../encoding/node.js';
import type { Tree } from '../encoding/tree.js';

/** A tree's value on each row, one row at a time by `Math`: the oracle that the kernels answer to. */
export function scalarOutputs(tree: Tree, columns: readonly ArrayLike<number>[], rows: number): Float64Array {
  const { nodes, values, vocabulary } = tree;
  const stack = new Float64Array(nodes.length);
  return new Float64Array(rows).map((_, row) => {
    let top = -1;
    for (let at = 0; at < nodes.length; at++) {
      const node = nodes[at];
      if (kindOf(node) === CONSTANT) stack[++top] = values[at];
      else if (kindOf(node) === VARIABLE) stack[++top] = values[at] * columns[indexOf(node)][row];
      else {
        const { arity, scalar } = vocabulary.functions[indexOf(node)];
        top -= arity - 1;
        if (arity === 1) stack[top] = scalar(stack[top]);
        else if (arity === 2) stack[top] = scalar(stack[top], stack[top + 1]);
        else stack[top] = scalar(...stack.subarray(top, top + arity));
      }
    }
    return stack[0];
  });
}

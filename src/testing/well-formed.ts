import { CONSTANT, FUNCTION, indexOf, kindOf, spanOf, VARIABLE } from '../encoding/node.js';
import type { Tree } from '../encoding/tree.js';

/** Whether the nodes spell one expression, with true lengths, known symbols and finite numbers. */
export function isWellFormed({ nodes, values, vocabulary }: Tree): boolean {
  const lengths: number[] = [];
  for (const [at, node] of nodes.entries()) {
    let length = 1;
    if (kindOf(node) === FUNCTION) {
      const primitive = vocabulary.functions[indexOf(node)];
      if (!primitive || lengths.length < primitive.arity || values[at] !== 0) return false;
      for (const argument of lengths.splice(-primitive.arity)) length += argument;
    } else {
      const isVariable = kindOf(node) === VARIABLE && indexOf(node) < vocabulary.variables.length;
      if (!(isVariable || kindOf(node) === CONSTANT) || !Number.isFinite(values[at])) return false;
    }
    if (spanOf(node) !== length) return false;
    lengths.push(length);
  }
  return lengths.length === 1 && values.length === nodes.length;
}

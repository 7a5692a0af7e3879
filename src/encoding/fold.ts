import { CONSTANT, indexOf, kindOf, VARIABLE } from './node.js';
import type { Primitive } from './primitive.js';
import type { Tree } from './tree.js';

/** What each kind of node becomes. `at` is the node's position. */
export interface Folder<T> {
  constant(value: number, at: number): T;
  variable(index: number, weight: number, at: number): T;
  call(primitive: Primitive, args: T[], at: number): T;
}

/** Reduces a tree from its leaves up, at any depth. */
export function fold<T>({ nodes, values, vocabulary }: Tree, folder: Folder<T>): T {
  const stack: T[] = [];
  for (let at = 0; at < nodes.length; at++) {
    const node = nodes[at];
    if (kindOf(node) === CONSTANT) stack.push(folder.constant(values[at], at));
    else if (kindOf(node) === VARIABLE) stack.push(folder.variable(indexOf(node), values[at], at));
    else {
      const primitive = vocabulary.functions[indexOf(node)];
      stack.push(folder.call(primitive, stack.splice(-primitive.arity), at));
    }
  }
  return stack[0];
}

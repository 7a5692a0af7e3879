import { didYouMean, InputError } from '../validation/input-error.js';
import { constantNode, functionNode, type Node, variableNode } from './node.js';
import type { Primitive } from './primitive.js';
import { allocateTree, copyNodes, type Tree } from './tree.js';
import type { Vocabulary } from './vocabulary.js';

export function leaf(vocabulary: Vocabulary, node: Node, value: number): Tree {
  const tree = allocateTree(vocabulary, 1);
  tree.nodes[0] = node;
  tree.values[0] = value;
  return tree;
}

/** A number. A fixed one is left alone by mutation and tuning. */
export const constant = (vocabulary: Vocabulary, value: number, { fixed = false } = {}): Tree =>
  leaf(vocabulary, constantNode(!fixed), value);

/** A variable times a weight, as one node. Without a weight it is plain, and stays so. */
export function variable(vocabulary: Vocabulary, name: string, weight?: number): Tree {
  const index = vocabulary.variables.indexOf(name);
  if (index < 0) throw new InputError(`No variable "${name}".${didYouMean(name, vocabulary.variables)}`);
  return leaf(vocabulary, variableNode(index, weight !== undefined), weight ?? 1);
}

/** A function applied to one tree for each of its arguments. */
export const apply = (primitive: Primitive, ...args: Tree[]): Tree => applyToList(primitive, args);

/** As `apply`, for a list that may be too long to spread. */
export function applyToList(primitive: Primitive, args: readonly Tree[]): Tree {
  if (args.length !== primitive.arity) {
    const wanted = `${primitive.arity} argument${primitive.arity === 1 ? '' : 's'}`;
    throw new InputError(`The function "${primitive.name}" takes ${wanted}, not ${args.length}.`);
  }
  const { vocabulary } = args[0];
  const index = vocabulary.functions.indexOf(primitive);
  if (index < 0) throw new InputError(`The function "${primitive.name}" is not in the trees' vocabulary.`);
  let length = 1;
  for (const { nodes } of args) length += nodes.length;
  const tree = allocateTree(vocabulary, length);
  let end = 0;
  for (const arg of args) {
    copyNodes(arg, 0, arg.nodes.length, tree, end);
    end += arg.nodes.length;
  }
  tree.nodes[end] = functionNode(index, length);
  return tree;
}

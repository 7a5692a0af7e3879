import { InputError } from '../validation/input-error.js';
import { MAX_SPAN } from './node.js';
import type { Vocabulary } from './vocabulary.js';

/**
 * An expression in postfix order, so that the root comes last and a subtree is a slice. It takes
 * 12 bytes a node. Treat it as immutable: trees share their arrays with each other.
 */
export interface Tree {
  readonly vocabulary: Vocabulary;
  readonly nodes: Int32Array;
  /** A constant's value or a variable's weight; 0 at a function. */
  readonly values: Float64Array;
}

export interface Limits {
  /** The most nodes. A weighted variable is one node. */
  readonly maxLength: number;
  /** The most levels. A lone leaf has one. */
  readonly maxDepth: number;
}

const SLAB_NODES = 4096;
let slab = { nodes: new ArrayBuffer(0), values: new ArrayBuffer(0), used: 0, free: 0 };

/**
 * Room for a new tree, to be filled before anyone else sees it. Most trees die young, so they are
 * cut from a shared slab, which is ten times quicker than a buffer each; `compact` moves survivors out.
 */
export function allocateTree(vocabulary: Vocabulary, length: number): Tree {
  if (length > slab.free) {
    if (length > MAX_SPAN) throw new InputError(`A formula can have ${MAX_SPAN} nodes, not ${length}.`);
    const free = Math.max(SLAB_NODES, length);
    slab = { nodes: new ArrayBuffer(4 * free), values: new ArrayBuffer(8 * free), used: 0, free };
  }
  const start = slab.used;
  slab.used += length;
  slab.free -= length;
  return {
    vocabulary,
    nodes: new Int32Array(slab.nodes, 4 * start, length),
    values: new Float64Array(slab.values, 8 * start, length),
  };
}

/** Copies `count` nodes into a tree that is being made. A loop beats `set` at these lengths. */
export function copyNodes(from: Tree, start: number, count: number, to: Tree, at: number): void {
  const { nodes, values } = from;
  const { nodes: newNodes, values: newValues } = to;
  for (let offset = 0; offset < count; offset++) {
    newNodes[at + offset] = nodes[start + offset];
    newValues[at + offset] = values[start + offset];
  }
}

/** A copy of the tree, which `edit` may change before it becomes immutable. */
export function edited(tree: Tree, edit: (nodes: Int32Array, values: Float64Array) => void): Tree {
  const copy = allocateTree(tree.vocabulary, tree.nodes.length);
  copyNodes(tree, 0, tree.nodes.length, copy, 0);
  edit(copy.nodes, copy.values);
  return copy;
}

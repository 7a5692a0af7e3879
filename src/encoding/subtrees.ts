import { indexOf, isLeaf, kindOf, lengthened, MAX_SPAN, type Node, spanOf, VARIABLE } from './node.js';
import type { Primitive } from './primitive.js';
import { allocateTree, copyNodes, type Limits, type Tree } from './tree.js';

// A subtree is named by the position of its root, which is its last node.

export const rootOf = (tree: Tree): number => tree.nodes.length - 1;

export const lengthAt = (tree: Tree, at: number): number => spanOf(tree.nodes[at]);

/** The function at a position, or `undefined` at a leaf. */
export const primitiveAt = ({ nodes, vocabulary }: Tree, at: number): Primitive | undefined =>
  isLeaf(nodes[at]) ? undefined : vocabulary.functions[indexOf(nodes[at])];

/** The positions of a node's arguments, first to last. */
export function childrenAt({ nodes }: Tree, at: number): number[] {
  const children: number[] = [];
  const before = at - spanOf(nodes[at]);
  for (let child = at - 1; child > before; child -= spanOf(nodes[child])) children.push(child);
  return children.reverse();
}

/** The positions of the nodes that pass a test. */
export function positions({ nodes }: Tree, test: (node: Node, at: number) => boolean): number[] {
  const found: number[] = [];
  for (let at = 0; at < nodes.length; at++) if (test(nodes[at], at)) found.push(at);
  return found;
}

/** 1 if the subtree at a later position holds this node, and else 0. A branch here would be mispredicted. */
const encloses = (nodes: Int32Array, above: number, at: number): number =>
  (above - spanOf(nodes[above]) - at) >>> 31;

/** A node's distance from the top, with the root at level 1. */
export function levelAt({ nodes }: Tree, at: number): number {
  let level = 1;
  for (let above = at + 1; above < nodes.length; above++) level += encloses(nodes, above, at);
  return level;
}

const levels = new Int32Array(MAX_SPAN + 1);

/** The number of levels in a subtree, or in the whole tree. */
export function depthOf({ nodes }: Tree, at = nodes.length - 1): number {
  const first = at + 1 - spanOf(nodes[at]);
  // Going backwards, each node opens a level, which closes at its first node. No branch depends on the shape.
  for (let node = first; node <= at; node++) levels[node] = 0;
  let level = 0;
  let deepest = 0;
  for (let node = at; node >= first; node--) {
    levels[node + 1 - spanOf(nodes[node])]++;
    const excess = ++level - deepest;
    deepest += excess & ~(excess >> 31);
    level -= levels[node];
  }
  return deepest;
}

/** How long and deep a replacement for this subtree may be, if the whole is to keep its limits. */
export const roomAt = (tree: Tree, at: number, { maxLength, maxDepth }: Limits): Limits => ({
  maxLength: maxLength - tree.nodes.length + lengthAt(tree, at),
  maxDepth: maxDepth - levelAt(tree, at) + 1,
});

export const isWithin = (tree: Tree, { maxLength, maxDepth }: Limits): boolean =>
  tree.nodes.length <= maxLength && (tree.nodes.length <= maxDepth || depthOf(tree) <= maxDepth);

export function subtree(tree: Tree, at: number): Tree {
  const length = lengthAt(tree, at);
  const copy = allocateTree(tree.vocabulary, length);
  copyNodes(tree, at - length + 1, length, copy, 0);
  return copy;
}

/** The tree with its subtree `at` replaced by the donor, or by the donor's subtree `from`. */
export function splice(tree: Tree, at: number, donor: Tree, from = rootOf(donor)): Tree {
  const { nodes } = tree;
  const start = at - lengthAt(tree, at) + 1;
  const added = lengthAt(donor, from);
  const growth = start + added - 1 - at;
  const child = allocateTree(tree.vocabulary, nodes.length + growth);
  copyNodes(tree, 0, start, child, 0);
  copyNodes(donor, from - added + 1, added, child, start);
  const { nodes: newNodes, values: newValues } = child;
  for (let above = at + 1; above < nodes.length; above++) {
    newNodes[above + growth] = lengthened(nodes[above], growth * encloses(nodes, above, at));
    newValues[above + growth] = tree.values[above];
  }
  return child;
}

/** The indexes of the variables that a tree reads, each once. */
export const variablesRead = ({ nodes }: Tree): number[] => [
  ...new Set(nodes.filter((node) => kindOf(node) === VARIABLE).map(indexOf)),
];

export const isExponent = (tree: Tree, at: number): boolean =>
  at < rootOf(tree) && primitiveAt(tree, at + 1)?.name === 'pow';

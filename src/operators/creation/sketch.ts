import { functionNode } from '../../encoding/node.js';
import type { Primitive } from '../../encoding/primitive.js';
import { allocateTree, type Tree } from '../../encoding/tree.js';
import type { Random } from '../../random/random.js';
import type { TreeSpace } from '../tree-space.js';
import { randomLeaf, randomValue } from './symbols.js';

/** A node of a tree that is being grown from the top. It is a leaf until it is given a function. */
export interface Sketch {
  readonly level: number;
  primitive?: Primitive;
  children: readonly Sketch[];
}

export const sketchAt = (level: number): Sketch => ({ level, primitive: undefined, children: [] });

/** Gives a node its function, and returns the open places for the arguments. */
export function sprout(node: Sketch, primitive: Primitive): readonly Sketch[] {
  node.primitive = primitive;
  const children = new Array<Sketch>(primitive.arity);
  for (let index = 0; index < children.length; index++) children[index] = sketchAt(node.level + 1);
  node.children = children;
  return children;
}

/** The sketch of `length` nodes as a tree, with a random leaf in each place that is still open. */
export function finish(root: Sketch, length: number, space: TreeSpace, random: Random): Tree {
  const tree = allocateTree(space.vocabulary, length);
  let end = 0;
  function write({ primitive, children }: Sketch): void {
    const start = end;
    for (const child of children) write(child);
    if (primitive)
      tree.nodes[end] = functionNode(space.vocabulary.functions.indexOf(primitive), end - start + 1);
    else {
      tree.nodes[end] = randomLeaf(space, random);
      tree.values[end] = randomValue(space, tree.nodes[end], random);
    }
    end++;
  }
  write(root);
  return tree;
}

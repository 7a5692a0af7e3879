import { constantNode, indexOf, kindOf, type Node, VARIABLE, variableNode } from '../../encoding/node.js';
import type { Primitive } from '../../encoding/primitive.js';
import type { Random } from '../../random/random.js';
import type { TreeSpace } from '../tree-space.js';

/** One of the allowed functions with an arity in this range, if there is any. */
export function randomFunction(
  { functions }: TreeSpace,
  minArity: number,
  maxArity: number,
  random: Random,
): Primitive | undefined {
  const fitting = functions.filter(({ arity }) => arity >= minArity && arity <= maxArity);
  return fitting.length > 0 ? random.pick(fitting) : undefined;
}

export const randomVariable = ({ vocabulary }: TreeSpace, random: Random): Node =>
  variableNode(random.below(vocabulary.variables.length), true);

/** A constant or a weighted variable, at even odds. */
export const randomLeaf = (space: TreeSpace, random: Random): Node =>
  space.vocabulary.variables.length > 0 && random.chance(0.5)
    ? randomVariable(space, random)
    : constantNode(true);

/** The size of value that suits a leaf. */
export const unitOf = ({ weightUnits }: TreeSpace, leaf: Node): number =>
  kindOf(leaf) === VARIABLE ? weightUnits[indexOf(leaf)] : 1;

export const randomValue = (space: TreeSpace, leaf: Node, random: Random): number =>
  random.normal() * unitOf(space, leaf);

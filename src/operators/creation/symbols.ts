import {
  constantNode,
  indexOf,
  isTunable,
  kindOf,
  type Node,
  VARIABLE,
  variableNode,
} from '../../encoding/node.js';
import type { Primitive } from '../../encoding/primitive.js';
import type { Random } from '../../random/random.js';
import { InputError, shown } from '../../validation/input-error.js';
import type { TreeSpace } from '../tree-space.js';
import type { FunctionChoice } from './symbol-table.js';

export const allowsVariables = ({ symbols }: TreeSpace): boolean => symbols.variableShare > 0;
export const allowsConstants = ({ symbols }: TreeSpace): boolean => symbols.variableShare < 1;

/** The allowed functions that take at most `maxArity` arguments. */
export const functionsUpTo = ({ symbols: { upToArity } }: TreeSpace, maxArity: number): FunctionChoice =>
  upToArity[Math.max(0, Math.min(maxArity, upToArity.length - 1))];

/** One of the functions, if there is any. */
export const randomFunction = (
  { functions, frequencies }: FunctionChoice,
  random: Random,
): Primitive | undefined => (functions.length > 0 ? functions[random.weighted(frequencies)] : undefined);

export const randomVariable = ({ vocabulary, plainVariables }: TreeSpace, random: Random): Node =>
  variableNode(random.below(vocabulary.variables.length), !plainVariables);

export const randomLeaf = (space: TreeSpace, random: Random): Node =>
  allowsVariables(space) && random.chance(space.symbols.variableShare)
    ? randomVariable(space, random)
    : constantNode(!space.fixedConstants);

/** The size of value that suits a leaf. */
export const unitOf = ({ weightUnits }: TreeSpace, leaf: Node): number =>
  kindOf(leaf) === VARIABLE ? weightUnits[indexOf(leaf)] : 1;

/** A draw from the space's distribution, in the leaf's unit. A plain variable's value is always 1. */
export function randomValue(space: TreeSpace, leaf: Node, random: Random): number {
  if (kindOf(leaf) === VARIABLE && !isTunable(leaf)) return 1;
  const drawn = space.constants(random);
  if (!Number.isFinite(drawn)) {
    throw new InputError(`The distribution of "constants" must give finite numbers, not ${shown(drawn)}.`);
  }
  const unit = unitOf(space, leaf);
  return finiteOr(unit, drawn * unit);
}

export const finiteOr = (fallback: number, value: number): number =>
  Number.isFinite(value) ? value : fallback;

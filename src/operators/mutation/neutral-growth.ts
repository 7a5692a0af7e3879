import { apply, constant, leaf } from '../../encoding/build.js';
import { primitives } from '../../encoding/primitives.js';
import { isWithin, roomAt, splice, subtree } from '../../encoding/subtrees.js';
import type { Tree } from '../../encoding/tree.js';
import type { Random } from '../../random/random.js';
import {
  allowsConstants,
  allowsVariables,
  functionsUpTo,
  randomFunction,
  randomVariable,
  unitOf,
} from '../creation/symbols.js';
import type { TreeSpace } from '../tree-space.js';
import { anyNode, atRandomNode, type TreeMutation } from './tree-mutation.js';

const { add, mul } = primitives;

const tunesConstants = (space: TreeSpace): boolean => allowsConstants(space) && !space.fixedConstants;
const tunesWeights = (space: TreeSpace): boolean => allowsVariables(space) && !space.plainVariables;

/** A variable, with a weight of `factor` units if it can have one. */
function input(space: TreeSpace, factor: number, random: Random): Tree {
  const node = randomVariable(space, random);
  return leaf(space.vocabulary, node, space.plainVariables ? 1 : factor * unitOf(space, node));
}

/** A leaf that is 0 until it is tuned. */
const zero = (space: TreeSpace, random: Random): Tree =>
  tunesConstants(space) ? constant(space.vocabulary, 0) : input(space, 0, random);

const vanishingInput = (space: TreeSpace, random: Random): Tree =>
  space.plainVariables ? apply(mul, zero(space, random), input(space, 1, random)) : input(space, 0, random);

/** A small term whose first factor is 0: a constant, a variable, or a product of one with a function. */
function vanishingTerm(space: TreeSpace, random: Random): Tree {
  if (!allowsVariables(space) || random.chance(0.1)) return zero(space, random);
  const primitive = random.chance(0.6) && randomFunction(functionsUpTo(space, Infinity), random);
  if (!primitive) return vanishingInput(space, random);
  if (primitive.infix) {
    const joiner = primitive === primitives.div ? primitive : mul;
    return apply(
      joiner,
      random.chance(0.3) && joiner !== mul ? zero(space, random) : vanishingInput(space, random),
      input(space, 1, random),
    );
  }
  const args = Array.from({ length: primitive.arity }, () => input(space, 2 * random.normal(), random));
  return apply(mul, zero(space, random), apply(primitive, ...args));
}

/** `t·(1 + term)` or `t / (1 + term)`. They start out alike, but only the second can level off. */
export function rescaled(tree: Tree, term: Tree, { vocabulary, functions }: TreeSpace, random: Random): Tree {
  const joiner = functions.includes(primitives.div) && random.chance(0.4) ? primitives.div : mul;
  return apply(joiner, tree, apply(add, constant(vocabulary, 1, { fixed: true }), term));
}

/**
 * Wraps a subtree `t` as `t + ε·new`, `t·(1 + ε·new)` or `t / (1 + ε·new)`, with ε = 0. The child computes what its
 * parent did, and one step of tuning tells whether the new term is worth having. It needs `add`,
 * `mul` and a kind of leaf that can be tuned.
 */
export const neutralGrowth = (): TreeMutation =>
  atRandomNode('neutralGrowth', anyNode, (tree, at, { space }, random) => {
    if (!space.functions.includes(add) || !space.functions.includes(mul)) return tree;
    if (!tunesConstants(space) && !tunesWeights(space)) return tree;
    const old = subtree(tree, at);
    const term = vanishingTerm(space, random);
    const grown =
      !allowsConstants(space) || random.chance(0.45)
        ? apply(add, old, term)
        : rescaled(old, term, space, random);
    return isWithin(grown, roomAt(tree, at, space.limits)) ? splice(tree, at, grown) : tree;
  });

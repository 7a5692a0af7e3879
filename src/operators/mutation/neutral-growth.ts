import { apply, constant, leaf } from '../../encoding/build.js';
import { constantNode } from '../../encoding/node.js';
import { primitives } from '../../encoding/primitives.js';
import { isWithin, roomAt, splice, subtree } from '../../encoding/subtrees.js';
import type { Tree } from '../../encoding/tree.js';
import type { Random } from '../../random/random.js';
import { randomFunction, randomVariable, unitOf } from '../creation/symbols.js';
import type { TreeSpace } from '../tree-space.js';
import { anyNode, atRandomNode, type TreeMutation } from './tree-mutation.js';

const { add, mul } = primitives;

function input(space: TreeSpace, factor: number, random: Random): Tree {
  const node = randomVariable(space, random);
  return leaf(space.vocabulary, node, factor * unitOf(space, node));
}

/** A small term whose first factor is 0: a constant, a variable, or a product of one with a function. */
function vanishingTerm(space: TreeSpace, random: Random): Tree {
  const zero = () => leaf(space.vocabulary, constantNode(true), 0);
  if (space.vocabulary.variables.length === 0 || random.chance(0.1)) return zero();
  const primitive = random.chance(0.6) && randomFunction(space, 1, Infinity, random);
  if (!primitive) return input(space, 0, random);
  if (primitive.infix) {
    const joiner = primitive === primitives.div ? primitive : mul;
    return apply(
      joiner,
      random.chance(0.3) && joiner !== mul ? zero() : input(space, 0, random),
      input(space, 1, random),
    );
  }
  const args = Array.from({ length: primitive.arity }, () => input(space, 2 * random.normal(), random));
  return apply(mul, zero(), apply(primitive, ...args));
}

/**
 * Wraps a subtree `t` as `t + ε·new` or `t·(1 + ε·new)` with ε = 0. The child computes what its
 * parent did, and one step of tuning tells whether the new term is worth having.
 */
export const neutralGrowth = (): TreeMutation =>
  atRandomNode('neutralGrowth', anyNode, (tree, at, { space }, random) => {
    if (!space.functions.includes(add) || !space.functions.includes(mul)) return tree;
    const old = subtree(tree, at);
    const term = vanishingTerm(space, random);
    const grown = random.chance(0.5)
      ? apply(add, old, term)
      : apply(mul, old, apply(add, constant(space.vocabulary, 1, { fixed: true }), term));
    return isWithin(grown, roomAt(tree, at, space.limits)) ? splice(tree, at, grown) : tree;
  });

import * as t from 'io-ts';
import { apply, constant, leaf } from '../../encoding/build.js';
import { CONSTANT, indexOf, isLeaf, isTunable, kindOf, variableNode } from '../../encoding/node.js';
import { parse } from '../../encoding/parse.js';
import { primitives } from '../../encoding/primitives.js';
import { depthOf, isWithin, rootOf, splice, subtree } from '../../encoding/subtrees.js';
import type { Tree } from '../../encoding/tree.js';
import { memoised } from '../../math/memoised.js';
import { callable, satisfying } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { InputError, shown } from '../../validation/input-error.js';
import { named } from '../named.js';
import type { TreeSpace } from '../tree-space.js';
import { balanced } from './balanced.js';
import type { TreeCreator } from './creator.js';
import { foreignSymbol } from './foreign-symbol.js';

const seedArguments = t.type({
  formulas: satisfying('a list of formulas as text', t.array(t.string).is),
  fallback: callable<TreeCreator>(),
});

/** A leaf as the space has them: perhaps a fixed constant, or a plain variable with its weight apart. */
function adaptedLeaf(lone: Tree, { vocabulary, fixedConstants, plainVariables }: TreeSpace): Tree {
  const [node, value] = [lone.nodes[0], lone.values[0]];
  const number = constant(vocabulary, value, { fixed: fixedConstants || !isTunable(node) });
  if (kindOf(node) === CONSTANT) return number;
  if (!plainVariables) return lone;
  const plain = leaf(vocabulary, variableNode(indexOf(node), false), 1);
  return value === 1 ? plain : apply(primitives.mul, number, plain);
}

function treeFrom(formula: string, space: TreeSpace): Tree {
  let tree = parse(formula, space.vocabulary);
  for (let at = rootOf(tree); at >= 0; at--) {
    if (isLeaf(tree.nodes[at])) tree = splice(tree, at, adaptedLeaf(subtree(tree, at), space));
  }
  const foreign = foreignSymbol(tree, space);
  if (foreign) throw new InputError(`It has ${foreign}, which is not among the symbols allowed.`);
  if (isWithin(tree, space.limits)) return tree;
  const { maxLength, maxDepth } = space.limits;
  throw new InputError(
    `It has ${tree.nodes.length} nodes and ${depthOf(tree)} levels, and the limits are ${maxLength} and ${maxDepth}. ` +
      'Shorten it, or raise "maxLength" or "maxDepth".',
  );
}

function seedFrom(formula: string, space: TreeSpace): Tree {
  try {
    return treeFrom(formula, space);
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    throw new InputError(`The formula ${shown(formula)} cannot start the search. ${cause.message}`, {
      cause,
    });
  }
}

/**
 * Puts the formulas in the first slots of generation 0, and leaves every other tree to `fallback`.
 *
 * @example seeded(['2 * x + sin(3 * y)'], ptc2())
 */
export function seeded(formulas: readonly string[], fallback: TreeCreator = balanced()): TreeCreator {
  decode(seedArguments, { formulas, fallback }, '`seeded`');
  const seedsIn = memoised((space: TreeSpace) => formulas.map((formula) => seedFrom(formula, space)));
  return named('seeded', (context, random, room) =>
    !room && context.generation === 0 && context.index < formulas.length
      ? seedsIn(context.space)[context.index]
      : fallback(context, random, room),
  );
}

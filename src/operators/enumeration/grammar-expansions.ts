import { simplify } from '../../encoding/algebra/simplify.js';
import { apply, constant, variable } from '../../encoding/build.js';
import { CONSTANT, kindOf, VARIABLE } from '../../encoding/node.js';
import { primitives } from '../../encoding/primitives.js';
import { childrenAt, positions, primitiveAt, rootOf, splice, subtree } from '../../encoding/subtrees.js';
import type { Tree } from '../../encoding/tree.js';
import { memoised } from '../../math/memoised.js';
import { InputError } from '../../validation/input-error.js';
import { named } from '../named.js';
import type { Expansion } from '../stages/branch-out.js';
import { admits, type TreeSpace } from '../tree-space.js';

const { add, sub, mul, div } = primitives;
/** A new term starts this small, so tuning starts from the parent's fit. */
const FAINT = 1e-3;

/** Each input, brought near 1, alone and under each function of one argument. */
const basesOf = memoised(({ vocabulary, weightUnits, functions }: TreeSpace) => {
  const inputs = vocabulary.variables.map((name, at) => variable(vocabulary, name, weightUnits[at]));
  const unary = functions.filter(({ arity }) => arity === 1);
  return {
    inputs,
    unary,
    all: [...inputs, ...unary.flatMap((primitive) => inputs.map((input) => apply(primitive, input)))],
  };
});

const isSum = (tree: Tree, at: number) => [add, sub].some((primitive) => primitive === primitiveAt(tree, at));
const termsAt = (tree: Tree, at: number): number[] =>
  isSum(tree, at) ? childrenAt(tree, at).flatMap((child) => termsAt(tree, child)) : [at];

/** Each expansion as the place to change and a maker of what goes there, so that a slot builds only its own. */
function* expansionsOf(tree: Tree, space: TreeSpace): Generator<readonly [number, (old: Tree) => Tree]> {
  const { inputs, unary, all } = basesOf(space);
  const number = (value: number) => constant(tree.vocabulary, value);
  const divides = space.functions.includes(div);
  const root = rootOf(tree);
  const plus = (term: () => Tree) => (old: Tree) => apply(add, old, term());
  for (const base of all) yield [root, plus(() => apply(mul, number(FAINT), base))];
  if (divides) for (const input of inputs) yield [root, plus(() => apply(div, number(FAINT), input))];
  for (const at of termsAt(tree, root).filter((term) => kindOf(tree.nodes[term]) !== CONSTANT)) {
    for (const base of all) yield [at, (old) => apply(mul, old, base)];
    if (divides) for (const input of inputs) yield [at, (old) => apply(div, old, input)];
  }
  for (const at of positions(tree, (node) => kindOf(node) === VARIABLE)) {
    yield [at, plus(() => number(FAINT))];
    for (const input of inputs) yield [at, plus(() => apply(mul, number(FAINT), input))];
    for (const primitive of unary) yield [at, (old) => apply(primitive, old)];
  }
}

/**
 * The formulas that one production makes of a tree, in canonical form: a further term, a further factor in a term,
 * or a sum or a function in place of a variable. `shares` slots in a row divide them among themselves.
 */
export const grammarExpansions = (shares = 1): Expansion<Tree, TreeSpace> =>
  named('grammarExpansions', (tree, { space, index, generation }) => {
    const { functions } = space;
    if (!functions.includes(add) || !functions.includes(mul))
      throw new InputError('Enumeration builds sums of products, so the symbols must include add and mul.');
    const children = expansionsOf(tree, space)
      .filter((_, count) => count % shares === index % shares)
      .map(([at, change]) => simplify(splice(tree, at, change(subtree(tree, at))), { functions }))
      .filter((child) => admits(space, child))
      .toArray();
    // The limits may admit nothing but the start.
    return generation === 0 && index === 0 && children.length === 0 ? [tree] : children;
  });

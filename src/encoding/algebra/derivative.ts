import { argument, argumentList, type Operator, type Term } from '../../math/term.js';
import { InputError } from '../../validation/input-error.js';
import { apply, applyToList, constant } from '../build.js';
import { fold } from '../fold.js';
import type { Primitive } from '../primitive.js';
import { primitives } from '../primitives.js';
import { childrenAt, subtree } from '../subtrees.js';
import type { Tree } from '../tree.js';
import { simplify } from './simplify.js';

const { abs, add, ceil, div, floor, fmax, fmin, mul, sqrt, sub } = primitives;
const COUNTERPARTS: { readonly [Name in Operator]?: Primitive } = {
  add,
  sub,
  mul,
  div,
  abs,
  sqrt,
  floor,
  ceil,
  min: fmin,
  max: fmax,
};

/** One of a primitive's slopes as a tree. `inputs` are the call itself, then its arguments. */
function translated(slope: Term, inputs: readonly Tree[], { name }: Primitive): Tree {
  const { vocabulary } = inputs[0];
  const number = (value: number) => constant(vocabulary, value, { fixed: true });
  const unwritable = () =>
    new InputError(`The function "${name}" has no symbolic derivative. Define it as a formula.`);

  function chosen([condition, then, otherwise]: readonly Term[]): Tree {
    if (typeof condition === 'number') throw unwritable();
    // A slope is set to 0 at single points only for the sake of tuning.
    if (condition.op === 'equal') return tree(otherwise);
    if (condition.op !== 'less') throw unwritable();
    const [smaller, larger] = condition.args.map(tree);
    const step = apply(ceil, apply(fmin, apply(fmax, apply(sub, larger, smaller), number(0)), number(1)));
    return apply(add, tree(otherwise), apply(mul, apply(sub, tree(then), tree(otherwise)), step));
  }

  function tree(term: Term): Tree {
    if (typeof term === 'number') return number(term);
    if (term.op === 'argument') return inputs[term.index];
    if (term.op === 'host') throw unwritable();
    if (term.op === 'where') return chosen(term.args);
    const args = term.args.map(tree);
    if (term.op === 'neg') return apply(mul, number(-1), args[0]);
    if (term.op === 'withSignOf') return apply(mul, args[0], apply(div, args[1], apply(abs, args[1])));
    const primitive =
      term.op === 'call'
        ? vocabulary.functions.find(({ kernel }) => kernel === term.definition)
        : COUNTERPARTS[term.op];
    if (!primitive) throw unwritable();
    return applyToList(primitive, args);
  }

  return tree(slope);
}

/** The simplified derivative by the variable of this index. It may be undefined at a kink, as of `abs` at 0. */
export function derivative(tree: Tree, by: number): Tree {
  // A derivative that is surely 0 is absent, so that an undefined slope beside it spoils nothing.
  const result = fold<Tree | undefined>(tree, {
    constant: () => undefined,
    variable: (index, weight) => (index === by ? constant(tree.vocabulary, weight) : undefined),
    call(primitive, inner, at) {
      if (!inner.some(Boolean)) return undefined;
      const outer = primitive.slopes(argument(0), ...argumentList(primitive.arity + 1).slice(1));
      const isSum = outer.every((slope) => typeof slope === 'number');
      // Copying the parts of a long sum at each of its terms would take time in their square.
      const inputs = isSum ? [tree] : [at, ...childrenAt(tree, at)].map((root) => subtree(tree, root));
      const paths = inner.flatMap((slope, index) =>
        slope && outer[index] !== 0 ? [apply(mul, translated(outer[index], inputs, primitive), slope)] : [],
      );
      return paths.length > 0 ? paths.reduce((sum, path) => apply(add, sum, path)) : undefined;
    },
  });
  return result ? simplify(result) : constant(tree.vocabulary, 0);
}

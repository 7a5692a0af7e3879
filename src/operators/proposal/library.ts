import { apply, constant, variable } from '../../encoding/build.js';
import type { Primitive } from '../../encoding/primitive.js';
import { primitives } from '../../encoding/primitives.js';
import { primitiveAt } from '../../encoding/subtrees.js';
import type { Tree } from '../../encoding/tree.js';
import type { Evaluator } from '../../evaluation/evaluator.js';
import type { Place } from '../../evaluation/machine/instruction.js';
import { spreadsOf } from '../../evaluation/precision.js';
import { rangesOf } from '../../evaluation/ranges.js';
import { type Screen, type Stored, screenOf } from '../../evaluation/screening/screen.js';
import type { Rows } from '../../evaluation/training-data.js';
import { memoised } from '../../math/memoised.js';
import { Random } from '../../random/random.js';
import { evaluatorOf } from '../objectives/tree-errors.js';
import type { TreeContext, TreeSpace } from '../tree-space.js';

/** A product of powers of small trees. */
export type Powers = ReadonlyMap<Tree, number>;

/** What a term can be multiplied by in one step, with its values. */
export interface Atom extends Stored {
  readonly powers: Powers;
}

export interface Library {
  readonly screen: Screen;
  /** For each input, whether it is above 0 on every row. */
  readonly positive: readonly boolean[];
  readonly one: Atom;
  /** Each input, plain. */
  readonly variables: readonly Atom[];
  /** Low powers of the inputs and, if those are few, of pairs. */
  readonly monomials: readonly Atom[];
  /** Functions of an input or a pair, with no scale of their own. Laws are made of these. */
  readonly bare: readonly Atom[];
  /** Functions of an input at several scales, with constants to tune. Measurements bend like these. */
  readonly shapes: readonly Atom[];
  /** The logarithm of each positive input. */
  readonly logarithms: readonly (Atom & { readonly input: Tree })[];
  /** Columns for atoms that last for one call. */
  readonly spare: readonly Place[];
}

const { add, sub, mul, div, sqrt, square, log, sin, cos } = primitives;
const MOST_INPUTS_FOR_PAIRS = 10;
/** Of each kind but the variables. */
const MOST_ATOMS = 600;
const SPARE_COLUMNS = 24;
const PAIR_EXPONENTS = [
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
  [2, -2],
  [-2, 2],
];
/** In deviations of the input. */
const STEEPNESSES = [0.7, -0.7, 1.5, 3];

/** The powers of a factor that the space can write and that are finite, given the sign of its values. */
export function exponentsFor({ functions }: TreeSpace, sign: number): number[] {
  const magnitudes = sign > 0 && functions.includes(sqrt) ? [1, 2, 0.5] : [1, 2];
  return functions.includes(div) && sign !== 0 ? magnitudes.flatMap((one) => [one, -one]) : magnitudes;
}

/** The functions of one argument that are not powers. */
export const callsIn = ({ functions }: TreeSpace): Primitive[] =>
  functions.filter((primitive) => primitive.arity === 1 && primitive !== sqrt && primitive !== square);

/** The atom with these powers, which `exponentsFor` must have given, if its values are finite. */
export function atomOf(
  { vocabulary }: TreeSpace,
  screen: Screen,
  powers: [Tree, number][],
  rows: Rows,
  place: Place,
): Atom[] {
  const product = powers.reduce(
    (left, [base, exponent]) => {
      const size = Math.abs(exponent);
      return apply(
        exponent < 0 ? div : mul,
        left,
        size === 1 ? base : apply(size === 2 ? square : sqrt, base),
      );
    },
    constant(vocabulary, 1),
  );
  const stored = screen.store(product, rows, place);
  return stored ? [{ place, scale: stored.scale, sign: stored.sign, powers: new Map(powers) }] : [];
}

/** Unary functions of the inputs, sums and differences, and waves of pairs. */
function bareTrees(
  inputs: readonly Tree[],
  pairs: readonly (readonly [Tree, Tree])[],
  unary: readonly Primitive[],
  { functions, vocabulary }: TreeSpace,
): Tree[] {
  const joined = (joiners: Primitive[]) =>
    joiners
      .filter((joiner) => functions.includes(joiner))
      .flatMap((joiner) => pairs.map(([a, b]) => apply(joiner, a, b)));
  const multiples = inputs.flatMap((x) =>
    [2, 0.5].map((factor) => apply(mul, constant(vocabulary, factor), x)),
  );
  const angles = [...multiples, ...joined([mul, sub, add])];
  return [
    ...unary.flatMap((primitive) => inputs.map((x) => apply(primitive, x))),
    ...joined([sub, add]),
    ...inputs.map((x) => apply(add, x, constant(vocabulary, 1))),
    ...(functions.includes(log) ? joined([div]).map((ratio) => apply(log, ratio)) : []),
    ...unary
      .filter((one) => one === sin || one === cos)
      .flatMap((wave) => angles.map((angle) => apply(wave, angle))),
  ];
}

const isPlainWave = (tree: Tree): boolean =>
  tree.nodes.length === 2 && [sin, cos].some((wave) => wave === primitiveAt(tree, 1));

function shapeTrees(
  { vocabulary, functions, problem }: TreeSpace,
  unary: readonly Primitive[],
  index: number,
): Tree[] {
  const { name } = problem.inputs[index];
  const { mean, deviation } = spreadsOf(problem)[index];
  const [low] = rangesOf(problem)[index];
  if (deviation === 0) return [];
  const line = (slope: number, root: number) =>
    apply(add, variable(vocabulary, name, slope), constant(vocabulary, -slope * root));
  const shifted = [0.05, 0.5].map((gap) => line(1 / deviation, low - gap * deviation));
  const one = constant(vocabulary, 1, { fixed: true });
  return [
    line(1 / deviation, mean),
    ...(functions.includes(square) ? [apply(square, line(1 / deviation, mean))] : []),
    ...shifted.flatMap((above) => [
      ...(functions.includes(log) ? [apply(log, above)] : []),
      ...(functions.includes(div) ? [apply(div, one, above)] : []),
    ]),
    ...unary
      .filter((primitive) => primitive !== log)
      .flatMap((primitive) =>
        STEEPNESSES.map((steepness) => apply(primitive, line(steepness / deviation, mean))),
      ),
  ];
}

function stocked(space: TreeSpace, evaluator: Evaluator): Library {
  const { vocabulary } = space;
  const screen = screenOf(evaluator);
  const rows = { from: 0, to: screen.rows };
  const some = <T>(items: T[]) =>
    items.length > MOST_ATOMS ? new Random(0).shuffled(items).slice(0, MOST_ATOMS) : items;
  const stock = (powers: [Tree, number][]) => atomOf(space, screen, powers, rows, screen.allocate());
  const ofTree = (tree: Tree) => stock([[tree, 1]]);

  const inputs = vocabulary.variables.map((name) => variable(vocabulary, name));
  const exponents = rangesOf(space.problem).map(([low, high]) =>
    exponentsFor(space, Number(low > 0) - Number(high < 0)),
  );
  const positive = rangesOf(space.problem).map(([low]) => low > 0);
  const indexPairs =
    inputs.length > MOST_INPUTS_FOR_PAIRS
      ? []
      : inputs.flatMap((_, b) => inputs.slice(0, b).map((_, a) => [a, b]));
  const ofPairs = indexPairs.flatMap(([a, b]) =>
    PAIR_EXPONENTS.filter(([p, q]) => exponents[a].includes(p) && exponents[b].includes(q)).flatMap(
      ([p, q]) =>
        stock([
          [inputs[a], p],
          [inputs[b], q],
        ]),
    ),
  );
  const higher = inputs.flatMap((x, index) =>
    exponents[index].slice(1).map((exponent): [Tree, number] => [x, exponent]),
  );
  const unary = callsIn(space);
  const pairs = indexPairs.map(([a, b]) => [inputs[a], inputs[b]] as const);
  const withInverse = (tree: Tree) =>
    ofTree(tree).flatMap((atom) => [
      atom,
      // Tangents and their kin divide by a wave, though it changes sign.
      ...(exponentsFor(space, isPlainWave(tree) ? 1 : atom.sign).includes(-1) ? stock([[tree, -1]]) : []),
    ]);
  const takesLogarithms = inputs.length <= 2 * MOST_INPUTS_FOR_PAIRS;
  return {
    screen,
    positive,
    one: stock([])[0],
    variables: inputs.flatMap(ofTree),
    monomials: [...some(higher).flatMap((power) => stock([power])), ...ofPairs],
    bare: some(bareTrees(inputs, pairs, unary, space)).flatMap(withInverse),
    shapes: some(inputs.flatMap((_, index) => shapeTrees(space, unary, index))).flatMap(ofTree),
    logarithms: takesLogarithms
      ? inputs.flatMap((x, index) =>
          positive[index] ? ofTree(apply(log, x)).map((atom) => ({ ...atom, input: x })) : [],
        )
      : [],
    spare: Array.from({ length: SPARE_COLUMNS }, () => screen.allocate()),
  };
}

const libraries = memoised((space: TreeSpace) =>
  memoised((evaluator: Evaluator) => stocked(space, evaluator)),
);

/** The small terms that the space allows. Each thread computes them once, when they are first needed. */
export const libraryOf = (context: TreeContext): Library => libraries(context.space)(evaluatorOf(context));

/** About `count` of the atoms, at random. */
export function someOf(atoms: readonly Atom[], count: number, random: Random): Atom[] {
  const share = count / atoms.length;
  return atoms.filter(() => random.chance(share));
}

import { apply, constant, variable } from '../../encoding/build.js';
import type { Primitive } from '../../encoding/primitive.js';
import { primitives } from '../../encoding/primitives.js';
import type { Tree } from '../../encoding/tree.js';
import type { Evaluator } from '../../evaluation/evaluator.js';
import type { Place } from '../../evaluation/machine/instruction.js';
import { type Screen, type Stored, screenOf } from '../../evaluation/screening/screen.js';
import { spreadOf } from '../../evaluation/statistics.js';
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
  readonly one: Atom;
  /** Each input, plain. */
  readonly variables: readonly Atom[];
  /** Low powers of the inputs and, if those are few, of pairs. */
  readonly monomials: readonly Atom[];
  /** Functions of an input or a pair, with no constant. Laws are made of these. */
  readonly bare: readonly Atom[];
  /** Functions of an input at several scales, with constants to tune. Measurements bend like these. */
  readonly shapes: readonly Atom[];
  /** The logarithm of each positive input. */
  readonly logarithms: readonly Atom[];
  /** Columns for atoms that last for one call. */
  readonly spare: readonly Place[];
}

const { add, sub, mul, div, sqrt, square, pow, log, sin, cos } = primitives;
const MOST_INPUTS_FOR_PAIRS = 10;
/** Of each kind but the variables. */
const MOST_ATOMS = 600;
const SPARE_COLUMNS = 24;
/** In deviations of the input. */
const STEEPNESSES = [0.7, -0.7, 1.5, 3];

const hasOneSign = (values: Float64Array): boolean => values.every((value) => value * values[0] > 0);

/** The powers of a factor that the space can write and that are finite on these values. */
export function exponentsFor({ functions }: TreeSpace, values: Float64Array): number[] {
  const magnitudes = values[0] > 0 && hasOneSign(values) && functions.includes(sqrt) ? [1, 2, 0.5] : [1, 2];
  return functions.includes(div) && hasOneSign(values)
    ? magnitudes.flatMap((one) => [one, -one])
    : magnitudes;
}

export function raised(values: Float64Array, exponent: number): Float64Array {
  const size = Math.abs(exponent);
  const powers = values.slice();
  for (let row = 0; row < values.length; row++) {
    const power = size === 1 ? values[row] : size === 2 ? values[row] * values[row] : Math.sqrt(values[row]);
    powers[row] = exponent < 0 ? 1 / power : power;
  }
  return powers;
}

export function atomOf(
  screen: Screen,
  powers: Powers,
  values: Float64Array,
  rows: Rows,
  place: Place,
): Atom[] {
  const stored = screen.store(values, rows, place);
  return stored ? [{ place, scale: stored.scale, powers }] : [];
}

/** Unary functions of the inputs, and of pairs where the function is periodic. */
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
    ...(functions.includes(log) ? joined([div]).map((ratio) => apply(log, ratio)) : []),
    ...unary
      .filter((one) => one === sin || one === cos)
      .flatMap((wave) => angles.map((angle) => apply(wave, angle))),
  ];
}

function shapeTrees(
  { vocabulary, functions }: TreeSpace,
  unary: readonly Primitive[],
  name: string,
  values: Float64Array,
): Tree[] {
  const { mean, deviation } = spreadOf(values);
  if (deviation === 0) return [];
  const line = (slope: number, root: number) =>
    apply(add, variable(vocabulary, name, slope), constant(vocabulary, -slope * root));
  const low = values.reduce((a, b) => Math.min(a, b));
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
  const { vocabulary, functions } = space;
  const screen = screenOf(evaluator);
  const rows = { from: 0, to: screen.rows };
  const some = <T>(items: T[]) =>
    items.length > MOST_ATOMS ? new Random(0).shuffled(items).slice(0, MOST_ATOMS) : items;
  const stock = (powers: [Tree, number][], values: Float64Array) =>
    atomOf(screen, new Map(powers), values, rows, screen.allocate());
  const ofTree = (tree: Tree) => stock([[tree, 1]], screen.valuesOf(tree, rows));

  const inputs = vocabulary.variables.map((name) => variable(vocabulary, name));
  const exponents = screen.inputs.map((values) => exponentsFor(space, values));
  const indexPairs =
    inputs.length > MOST_INPUTS_FOR_PAIRS
      ? []
      : inputs.flatMap((_, b) => inputs.slice(0, b).map((_, a) => [a, b]));
  const ofPairs = indexPairs.flatMap(([a, b]) =>
    [
      [1, 1],
      [1, -1],
      [-1, 1],
      [-1, -1],
      [2, -2],
      [-2, 2],
    ]
      .filter(([p, q]) => exponents[a].includes(p) && exponents[b].includes(q))
      .flatMap(([p, q]) => {
        const second = raised(screen.inputs[b], q);
        return stock(
          [
            [inputs[a], p],
            [inputs[b], q],
          ],
          raised(screen.inputs[a], p).map((value, row) => value * second[row]),
        );
      }),
  );
  const ofPower = ([index, exponent]: number[]) =>
    stock([[inputs[index], exponent]], raised(screen.inputs[index], exponent));
  const higher = exponents.flatMap((all, index) => all.slice(1).map((exponent) => [index, exponent]));
  const unary = functions.filter(
    (primitive) => primitive.arity === 1 && primitive !== sqrt && primitive !== square,
  );
  const pairs = indexPairs.map(([a, b]) => [inputs[a], inputs[b]] as const);
  const bare = some(bareTrees(inputs, pairs, unary, space)).flatMap((tree) => {
    const values = screen.valuesOf(tree, rows);
    const isInvertible = exponentsFor(space, values).includes(-1);
    return [...stock([[tree, 1]], values), ...(isInvertible ? stock([[tree, -1]], raised(values, -1)) : [])];
  });
  return {
    screen,
    one: stock([], new Float64Array(screen.rows).fill(1))[0],
    variables: inputs.flatMap((_, index) => ofPower([index, 1])),
    monomials: [...some(higher).flatMap(ofPower), ...ofPairs],
    bare,
    shapes: some(
      vocabulary.variables.flatMap((name, index) => shapeTrees(space, unary, name, screen.inputs[index])),
    ).flatMap(ofTree),
    logarithms:
      functions.includes(pow) && inputs.length <= 2 * MOST_INPUTS_FOR_PAIRS
        ? inputs.map((x) => apply(log, x)).flatMap(ofTree)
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

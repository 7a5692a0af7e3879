import { apply, applyToList, constant, leaf } from '../../encoding/build.js';
import { fold } from '../../encoding/fold.js';
import { CONSTANT, constantNode, isTunable, kindOf, variableNode } from '../../encoding/node.js';
import { parse } from '../../encoding/parse.js';
import { primitives } from '../../encoding/primitives.js';
import { positions } from '../../encoding/subtrees.js';
import { edited, type Tree } from '../../encoding/tree.js';
import { type Variable, vocabulary } from '../../encoding/vocabulary.js';
import { InputError } from '../../validation/input-error.js';
import { MAX_PARAMETERS } from '../parameters.js';

export interface Guess {
  readonly start?: number;
  readonly min?: number;
  readonly max?: number;
}

export interface Parameter extends Required<Guess> {
  readonly name: string;
}

/** A formula with numbers to fit. */
export interface Parametric {
  readonly tree: Tree;
  readonly parameters: readonly Parameter[];
  /** The positions of the tunable leaves, rising. */
  readonly leaves: readonly number[];
  /** For each of those, the index of the parameter that it holds. */
  readonly owners: readonly number[];
}

export const within = ({ min, max }: Pick<Parameter, 'min' | 'max'>, value: number): number =>
  Math.min(Math.max(value, min), max);

export function parameter(name: string, { start, min = -Infinity, max = Infinity }: Guess = {}): Parameter {
  if (min > max)
    throw new InputError(`The lower bound of "${name}", ${min}, is above its upper bound, ${max}.`);
  if (min === Infinity || max === -Infinity)
    throw new InputError(`The bounds of "${name}" leave no finite value.`);
  if (start !== undefined && (start < min || start > max))
    throw new InputError(`The start of "${name}", ${start}, is outside its bounds, ${min} to ${max}.`);
  return { name, start: start ?? within({ min, max }, 1), min, max };
}

export function parametric(
  tree: Tree,
  parameters: readonly Parameter[],
  owners: readonly number[],
): Parametric {
  if (owners.length > MAX_PARAMETERS)
    throw new InputError(
      `The formula has ${owners.length} numbers to fit, and the limit is ${MAX_PARAMETERS}.`,
    );
  return { tree, parameters, leaves: positions(tree, isTunable), owners };
}

/** The names are fitted, and the numbers stay. */
export function withNamedParameters(
  formula: string,
  columns: readonly Variable[],
  guesses: ReadonlyMap<string, Guess | undefined>,
): Parametric {
  const known = vocabulary(columns);
  const fixed = (value: number) => constant(known, value, { fixed: true });
  const owners: number[] = [];
  const tree = fold<Tree>(parse(formula, vocabulary([...columns, ...guesses.keys()])), {
    constant: fixed,
    variable(index, weight) {
      if (index < columns.length) return leaf(known, variableNode(index, false), weight);
      owners.push(index - columns.length);
      return weight === 1 ? constant(known, 1) : apply(primitives.mul, fixed(weight), constant(known, 1));
    },
    call: applyToList,
  });
  const parameters = [...guesses].map(([name, guess]) => parameter(name, guess));
  return parametric(tree, parameters, owners);
}

const isOfWholeNumbers = ({ nodes, values }: Tree): boolean =>
  values.every(Number.isInteger) && nodes.every((node) => kindOf(node) <= CONSTANT);

const frozen = (tree: Tree): Tree =>
  edited(tree, (nodes) => {
    for (const at of positions(tree, isTunable)) nodes[at] = constantNode(false);
  });

/** The numbers are fitted, as c1, c2 and so on, but for exponents such as 2 and 1/3. */
export function withFreeNumbers(formula: string, columns: readonly Variable[]): Parametric {
  const parsed = parse(formula, vocabulary(columns));
  const same = (at: number) => leaf(parsed.vocabulary, parsed.nodes[at], parsed.values[at]);
  const tree = fold<Tree>(parsed, {
    constant: (_, at) => same(at),
    variable: (_, __, at) => same(at),
    call: (primitive, args) =>
      (primitive === primitives.pow || primitive === primitives.powabs) && isOfWholeNumbers(args[1])
        ? apply(primitive, args[0], frozen(args[1]))
        : applyToList(primitive, args),
  });
  const parameters = positions(tree, isTunable).map((at, index) =>
    parameter(`c${index + 1}`, { start: tree.values[at] }),
  );
  return parametric(tree, parameters, [...parameters.keys()]);
}

export const treeAt = ({ tree, leaves, owners }: Parametric, point: readonly number[]): Tree =>
  edited(tree, (_, values) => {
    for (const [index, at] of leaves.entries()) values[at] = point[owners[index]];
  });

/** Parameters in which the formula is linear all at once, so that one step solves for them. */
export function linearParameters({ tree, parameters, leaves, owners }: Parametric): number[] {
  function degreeIn(chosen: readonly number[]): number {
    const ofLeaf = (at: number) => Number(chosen.includes(owners[leaves.indexOf(at)]));
    return fold<number>(tree, {
      constant: (_, at) => ofLeaf(at),
      variable: (_, __, at) => ofLeaf(at),
      call(primitive, degrees) {
        if (primitive === primitives.add || primitive === primitives.sub) return Math.max(...degrees);
        if (primitive === primitives.mul) return degrees[0] + degrees[1];
        if (primitive === primitives.div && degrees[1] === 0) return degrees[0];
        return degrees.some(Boolean) ? Infinity : 0;
      },
    });
  }
  const linear: number[] = [];
  for (const index of parameters.keys()) if (degreeIn([...linear, index]) <= 1) linear.push(index);
  return linear;
}

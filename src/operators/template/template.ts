import { apply, applyToList, constant, leaf } from '../../encoding/build.js';
import { fold } from '../../encoding/fold.js';
import { constantNode, indexOf, isTunable, kindOf, VARIABLE, variableNode } from '../../encoding/node.js';
import { parse } from '../../encoding/parse.js';
import type { Primitive } from '../../encoding/primitive.js';
import { primitives } from '../../encoding/primitives.js';
import { positions } from '../../encoding/subtrees.js';
import { tokens } from '../../encoding/tokens.js';
import type { Tree } from '../../encoding/tree.js';
import { type Vocabulary, variablesOf, vocabulary } from '../../encoding/vocabulary.js';
import {
  type Guess,
  type Parameter,
  type Parametric,
  parameter,
  parametric,
} from '../../evaluation/parametric/parametric.js';
import { FieldError } from '../../validation/field-error.js';
import { nameIn } from '../knowledge/knowledge.js';

export interface TemplateOptions {
  /** A formula in the inputs, parameters, and holes such as `f(x, y)`. */
  readonly template: string;
  /** Starts and bounds. */
  readonly params?: Readonly<Record<string, Guess>>;
  /** Parameters that take one value for each level of the `group`, whose indicators must be among the inputs. */
  readonly perGroup?: readonly string[];
  readonly group?: string;
}

/** Anything longer is taken for a function's name, so that a slip such as `ln(x)` is noticed. */
const HOLE = /^\p{L}\d*$/u;
const { add, mul } = primitives;

/** The names that a template reads, and the number of arguments of each hole. */
function namesIn(text: string, { functions }: Vocabulary) {
  const names = new Set<string>();
  const arities = new Map<string, number>();
  const open: { name?: string; arity: number }[] = [];
  const stream = tokens(text);
  let called: string | undefined;
  for (let token = stream.next().value; token.kind !== 'end'; ) {
    const next = stream.next().value;
    const mark = token.kind === 'mark' && token.text;
    if (mark === '(') open.push({ name: called, arity: 1 });
    if (mark === ',' && open.length > 0) open[open.length - 1].arity++;
    const { name, arity = 1 } = (mark === ')' && open.pop()) || {};
    if (name && HOLE.test(name) && !functions.some((known) => known.name === name))
      arities.getOrInsert(name, arity);
    called = token.kind === 'word' && next.kind === 'mark' && next.text === '(' ? token.text : undefined;
    if (token.kind === 'quoted' || (token.kind === 'word' && !called && token.text !== 'pi'))
      names.add(token.text);
    token = next;
  }
  return { names, arities };
}

/** A form with named parameters and holes, over some inputs. */
export class Template {
  /** One that has a value for each group is there once for each, as in `A[batch=2]`. */
  readonly parameters: Parameter[] = [];
  /** They only stand in the form, and are never computed. */
  readonly holes: readonly Primitive[];
  readonly form: Tree;
  /** For each parameter's name, the sum of leaves that it stands for. A tunable leaf holds its parameter's index. */
  readonly #sums: Tree[];

  constructor(
    { template, params = {}, perGroup = [], group }: TemplateOptions,
    readonly words: Vocabulary,
  ) {
    const { names, arities } = namesIn(template, words);
    const own = [...names.difference(new Set(words.variables))];
    const varying = perGroup.map((name) => nameIn('perGroup', name, own, "template's parameters"));
    const indicators = variablesOf(words).flatMap(({ name, source }, index) =>
      source?.kind === 'level' && source.column === group ? { name, index } : [],
    );
    if (varying.length > 0 && indicators.length === 0)
      throw new FieldError('the options', 'group', 'must name the column whose levels each take a value.');
    const declared = (name: string, label = name) =>
      this.parameters.push(parameter(label, Object.hasOwn(params, name) ? params[name] : {})) - 1;
    this.#sums = own.map((name) =>
      varying.includes(name)
        ? indicators
            .map((level) =>
              leaf(words, variableNode(level.index, true), declared(name, `${name}[${level.name}]`)),
            )
            .reduce((sum, term) => apply(add, sum, term))
        : constant(words, declared(name)),
    );
    this.holes = Array.from(arities, ([name, arity]) => ({ ...add, name, arity, infix: undefined }));
    this.form = parse(
      template,
      vocabulary([...variablesOf(words), ...own], [...words.functions, ...this.holes]),
    );
  }

  /** The form, or a part of it, with a tree in each hole. Its parameters are the named ones, and then the tunable numbers of each tree. */
  filledWith(trees: readonly Tree[], part = this.form): Parametric {
    const { words } = this;
    const fixed = (value: number) => constant(words, value, { fixed: true });
    const scaled = (weight: number, tree: Tree) => (weight === 1 ? tree : apply(mul, fixed(weight), tree));
    const parameters = [...this.parameters];
    const indexes = trees.map(
      (tree) =>
        new Map(
          positions(tree, isTunable).map((at) => [
            at,
            parameters.push(parameter('', { start: tree.values[at] })) - 1,
          ]),
        ),
    );

    function substituted(hole: number, args: readonly Tree[]): Tree {
      const owner = (at: number) => indexes[hole].get(at);
      return fold<Tree>(trees[hole], {
        constant: (value, at) => leaf(words, constantNode(owner(at) !== undefined), owner(at) ?? value),
        variable(index, weight, at) {
          const [arg, own] = [args[index], owner(at)];
          if (own === undefined) return scaled(weight, arg);
          const isPlain =
            arg.nodes.length === 1 &&
            kindOf(arg.nodes[0]) === VARIABLE &&
            !isTunable(arg.nodes[0]) &&
            arg.values[0] === 1;
          return isPlain
            ? leaf(words, variableNode(indexOf(arg.nodes[0]), true), own)
            : apply(mul, constant(words, own), arg);
        },
        call: applyToList,
      });
    }

    const { length: inputs } = words.variables;
    const tree = fold<Tree>(part, {
      constant: fixed,
      variable: (index, weight) =>
        index < inputs
          ? leaf(words, variableNode(index, false), weight)
          : scaled(weight, this.#sums[index - inputs]),
      call: (primitive, args) =>
        this.holes.includes(primitive)
          ? substituted(this.holes.indexOf(primitive), args)
          : applyToList(primitive, args),
    });
    return parametric(
      tree,
      parameters,
      positions(tree, isTunable).map((at) => tree.values[at]),
    );
  }
}

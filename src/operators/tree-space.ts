import * as t from 'io-ts';
import type { Problem } from '../data/problem.js';
import { functionsFrom } from '../encoding/define-function.js';
import { structuralHash } from '../encoding/hash.js';
import { isLeaf } from '../encoding/node.js';
import { type PackedTrees, packTrees, unpackTrees } from '../encoding/pack.js';
import type { Primitive } from '../encoding/primitive.js';
import { isWithin, primitiveAt } from '../encoding/subtrees.js';
import type { Limits, Tree } from '../encoding/tree.js';
import { type Vocabulary, vocabulary as vocabularyOf } from '../encoding/vocabulary.js';
import { type Loss, lossFrom, lossOrName } from '../evaluation/losses.js';
import { precisionFor, spreadsOf } from '../evaluation/precision.js';
import type { Spread } from '../evaluation/statistics.js';
import { callable, numberThat, oneOf, satisfying, trueOrFalse, wholeNumber } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';
import { InputError } from '../validation/input-error.js';
import type { Context } from './candidate.js';
import { type Distribution, normalValues } from './creation/distributions.js';
import { type SymbolTable, symbolTable } from './creation/symbol-table.js';
import type { Rules } from './knowledge/rules.js';
import type { Space } from './space.js';

/** The trees that a search may visit, and the problem that they are for. */
export interface TreeSpace extends Space<Tree> {
  readonly problem: Problem;
  readonly vocabulary: Vocabulary;
  readonly limits: Limits;
  /** What `meanLoss` judges by, and what a formula's scale and offset are fitted for. */
  readonly loss: Loss;
  /** The functions that operators may put in a tree. */
  readonly functions: readonly Primitive[];
  /** How often operators draw each function and each kind of leaf. */
  readonly symbols: SymbolTable;
  readonly constants: Distribution;
  readonly fixedConstants: boolean;
  /** Whether variables have no weights. */
  readonly plainVariables: boolean;
  /** For each variable, the size of weight that operators draw and add. */
  readonly weightUnits: readonly number[];
  /** Set by `informed`. */
  readonly laws?: Rules;
  /** Whether its genomes are whole formulas that take no outer scale, as a template's are. */
  readonly isWhole?: boolean;
}

export type TreeContext = Context<TreeSpace>;

export interface TreeOptions extends Partial<Limits> {
  /** The squared error by default. Text is a name such as `huber`, or a formula for `defineLoss`. */
  readonly loss?: string | Loss;
  /** Built-in functions by name, and your own as values or definitions. The four of arithmetic by default. */
  readonly functions?: readonly (string | Primitive)[];
  /** How often a function, a `constant` or a `variable` is drawn: 1 unless given, and never with 0. */
  readonly frequencies?: Readonly<Record<string, number>>;
  /** What new constants and weights are drawn from; the standard normal distribution by default. */
  readonly constants?: Distribution;
  /** Whether mutation and tuning leave a constant as it was drawn; false by default. */
  readonly fixedConstants?: boolean;
  /**
   * `relative`, the default, draws weights that bring each variable near 1, so a column's units do
   * not matter. `absolute` draws weights near 1. With `none`, variables are plain.
   */
  readonly weights?: 'relative' | 'absolute' | 'none';
}

export const limitFields = { maxLength: wholeNumber(1, 10_000), maxDepth: wholeNumber(1, 1000) };

const treeOptions = t.partial({
  ...limitFields,
  loss: lossOrName,
  functions: satisfying('a list', Array.isArray),
  frequencies: satisfying('an object of names and numbers', t.UnknownRecord.is),
  constants: callable<Distribution>(),
  fixedConstants: trueOrFalse,
  weights: oneOf(['relative', 'absolute', 'none']),
});

const frequency = numberThat('a number of at least 0', (value) => value >= 0);

function frequenciesFrom(given: TreeOptions['frequencies'] = {}, functions: readonly Primitive[]) {
  const names = [...functions.map(({ name }) => name), 'constant', 'variable'];
  const fields = t.partial(Object.fromEntries(names.map((name) => [name, frequency])));
  const known = new Map(Object.entries(decode(fields, given, 'the frequencies of `trees`')));
  if (known.get('constant') === 0 && known.get('variable') === 0) {
    throw new InputError('A tree needs leaves. Give "constant" or "variable" a frequency above 0.');
  }
  return (name: string): number => known.get(name) ?? 1;
}

/**
 * The space of expression trees, by default at most 50 nodes long and 10 deep.
 *
 * @example trees({ functions: ['add', 'mul', 'sin'], maxLength: 30 })
 */
export function trees(options: TreeOptions = {}): (problem: Problem) => TreeSpace {
  const {
    maxLength = 50,
    maxDepth = 10,
    weights = 'relative',
    constants = normalValues(),
    fixedConstants = false,
  } = decode(treeOptions, options, 'the options of `trees`');
  const limits = { maxLength, maxDepth };
  const loss = lossFrom(options.loss ?? 'mse');
  const listed = functionsFrom(options.functions ?? ['add', 'sub', 'mul', 'div']);
  const frequencyOf = frequenciesFrom(options.frequencies, listed);
  const functions = listed.filter(({ name }) => frequencyOf(name) > 0);
  return (problem) => {
    const vocabulary = vocabularyOf(problem.inputs, listed);
    return {
      problem,
      vocabulary,
      limits,
      loss,
      functions,
      symbols: symbolTable(functions, frequencyOf, problem.inputs.length > 0),
      constants,
      fixedConstants,
      plainVariables: weights === 'none',
      weightUnits: problem.inputs.map((_, index) =>
        weights === 'relative' ? 1 / typicalSize(spreadsOf(problem)[index]) : 1,
      ),
      precision: precisionFor(problem),
      pack: packTrees,
      unpack: (packed) => unpackTrees(packed as PackedTrees, vocabulary),
      hash: structuralHash,
      size: (tree) => tree.nodes.length,
    };
  };
}

/** Whether a tree keeps the space's limits, and holds only its functions and finite numbers. */
export const admits = ({ limits, functions }: TreeSpace, tree: Tree): boolean =>
  isWithin(tree, limits) &&
  tree.values.every(Number.isFinite) &&
  tree.nodes.every((node, at) => isLeaf(node) || functions.includes(primitiveAt(tree, at) as Primitive));

/** The inverse of a smaller size, times a random number, could overflow. */
const SMALLEST_SIZE = 1e-300;

function typicalSize({ mean, deviation }: Spread): number {
  return Math.max(Math.max(Math.abs(mean), deviation) || 1, SMALLEST_SIZE);
}

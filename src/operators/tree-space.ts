import * as t from 'io-ts';
import type { Problem } from '../data/problem.js';
import { functionsFrom } from '../encoding/define-function.js';
import { structuralHash } from '../encoding/hash.js';
import { type PackedTrees, packTrees, unpackTrees } from '../encoding/pack.js';
import type { Primitive } from '../encoding/primitive.js';
import type { Limits, Tree } from '../encoding/tree.js';
import { type Vocabulary, vocabulary as vocabularyOf } from '../encoding/vocabulary.js';
import { type Loss, lossFrom } from '../evaluation/losses.js';
import { precisionFor } from '../evaluation/precision.js';
import { spreadOf } from '../evaluation/statistics.js';
import { oneOf, satisfying, wholeNumber } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';
import type { Context } from './candidate.js';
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
  /** For each variable, the size of weight that operators draw and add. */
  readonly weightUnits: readonly number[];
}

export type TreeContext = Context<TreeSpace>;

export interface TreeOptions extends Partial<Limits> {
  /** The squared error by default. Text is a name such as `huber`, or a formula for `defineLoss`. */
  readonly loss?: string | Loss;
  /** Built-in functions by name, and your own as values or definitions. The four of arithmetic by default. */
  readonly functions?: readonly (string | Primitive)[];
  /**
   * `relative`, the default, draws weights that bring each variable near 1, so a column's units do
   * not matter. `absolute` draws weights near 1.
   */
  readonly weights?: 'relative' | 'absolute';
}

export const limitFields = { maxLength: wholeNumber(1, 10_000), maxDepth: wholeNumber(1, 1000) };

const treeOptions = t.partial({
  ...limitFields,
  loss: satisfying('a loss or its name', (loss) => typeof loss === 'string' || 'cost' in Object(loss)),
  functions: satisfying('a list', Array.isArray),
  weights: oneOf(['relative', 'absolute']),
});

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
  } = decode(treeOptions, options, 'the options of `trees`');
  const limits = { maxLength, maxDepth };
  const loss = lossFrom(options.loss ?? 'mse');
  const functions = functionsFrom(options.functions ?? ['add', 'sub', 'mul', 'div']);
  return (problem) => {
    const vocabulary = vocabularyOf(
      problem.inputs.map(({ name }) => name),
      functions,
    );
    return {
      problem,
      vocabulary,
      limits,
      loss,
      functions,
      weightUnits: problem.inputs.map(({ values }) => (weights === 'relative' ? 1 / typicalSize(values) : 1)),
      precision: precisionFor(problem),
      pack: packTrees,
      unpack: (packed) => unpackTrees(packed as PackedTrees, vocabulary),
      hash: structuralHash,
      size: (tree) => tree.nodes.length,
    };
  };
}

/** The inverse of a smaller size, times a random number, could overflow. */
const SMALLEST_SIZE = 1e-300;

function typicalSize(values: Float64Array): number {
  const { mean, deviation } = spreadOf(values);
  return Math.max(Math.max(Math.abs(mean), deviation) || 1, SMALLEST_SIZE);
}

import * as t from 'io-ts';
import type { Frame } from '../data/frame.js';
import { frameOf, isRow, type Many, type Row, type Table } from '../data/table.js';
import { applyToList, constant, leaf } from '../encoding/build.js';
import { fold } from '../encoding/fold.js';
import { format } from '../encoding/format.js';
import {
  ancestry,
  foldLineages,
  inputCountOf,
  inputVocabulary,
  type Lineage,
  PARENT_NAMES,
} from '../encoding/lineage.js';
import { indexOf, kindOf, MAX_SPAN, VARIABLE } from '../encoding/node.js';
import { parse } from '../encoding/parse.js';
import { primitives } from '../encoding/primitives.js';
import type { Tree } from '../encoding/tree.js';
import { columnsOf, type Vocabulary } from '../encoding/vocabulary.js';
import { lineageOutputs } from '../evaluation/lineage-outputs.js';
import { text, wholeNumber } from '../validation/codecs.js';
import { InputError } from '../validation/input-error.js';
import { Model } from './model.js';
import { columnsIn, withGaps } from './rows.js';
import {
  type Format,
  headerFields,
  type LoadOptions,
  opened,
  savedHeader,
  unlessDamaged,
  vocabularyIn,
} from './saved-header.js';
import { columnsFor, type Inputs, inputsOf, type Score, scoreOf } from './score.js';
import { type ScoreOptions, scoredRows } from './scored-rows.js';

export const SEMANTIC_FORMAT: Format = { format: 'cistron-semantic-model', version: 1 };

const savedModel = t.type({
  ...headerFields,
  steps: t.array(
    t.type({ formula: text, parents: t.array(wholeNumber(0)) }),
    'a list of formulas and their parents',
  ),
});

/** Which parent each node reads, or a negative number. */
const parentsRead = (tree: Tree): number[] =>
  Array.from(tree.nodes, (node) => (kindOf(node) === VARIABLE ? indexOf(node) - inputCountOf(tree) : -1));

/** What geometric semantic GP finds: short formulas that build on each other, too long to write as one. */
export class SemanticModel {
  readonly formula = null;
  /** Each comes after those that it reads, and the last gives the result. */
  readonly steps: readonly Lineage[];
  /** That of the inputs alone. */
  readonly vocabulary: Vocabulary;
  /** The variables that any step reads. */
  readonly used: readonly string[];

  constructor(
    readonly lineage: Lineage,
    readonly target: string,
  ) {
    this.steps = ancestry([lineage]);
    this.vocabulary = inputVocabulary(lineage.tree.vocabulary);
    const read = new Set(this.steps.flatMap(({ tree }) => inputsOf(tree)));
    this.used = this.vocabulary.variables.filter((name) => read.has(name));
  }

  static fromJSON(value: unknown, options: LoadOptions = {}): SemanticModel {
    const { target, steps, ...header } = opened(value, SEMANTIC_FORMAT, savedModel);
    const words = vocabularyIn(header, options);
    return unlessDamaged(() => {
      const records: Lineage[] = [];
      for (const { formula, parents } of steps) {
        const tree = parse(formula, words);
        if (
          parents.some((parent) => parent >= records.length) ||
          parentsRead(tree).some((at) => at >= parents.length)
        )
          throw new InputError(`Step ${records.length} reads one that does not come before it.`);
        records.push({ tree, parents: parents.map((parent) => records[parent]) });
      }
      if (records.length === 0 || `${words.variables.slice(-PARENT_NAMES.length)}` !== `${PARENT_NAMES}`)
        throw new InputError('It has no steps.');
      return new SemanticModel(records[records.length - 1], target);
    });
  }

  toJSON(): t.OutputOf<typeof savedModel> {
    const places = new Map(this.steps.map((step, at) => [step, at]));
    return {
      ...savedHeader(
        SEMANTIC_FORMAT,
        this.target,
        this.steps.map(({ tree }) => tree),
      ),
      steps: this.steps.map(({ tree, parents }) => ({
        formula: format(tree),
        parents: parents.map((parent) => places.get(parent) as number),
      })),
    };
  }

  /** The columns that it reads. */
  get inputs(): string[] {
    return columnsOf(this.vocabulary, this.used);
  }

  /** Its values on the rows of a problem. */
  valuesOn(data: Inputs): Float64Array {
    return lineageOutputs([this.lineage], columnsFor(this, data), data.rows)[0];
  }

  /** As `Model`'s, in time linear in the steps. */
  predict<T extends Table>(table: T & Many<T>): Float64Array;
  predict(row: Row): number;
  predict(data: Table | Row): Float64Array | number {
    const on = (frame: Frame) => {
      const cells = { inputs: columnsIn(frame, this, this.used), rows: frame.rows };
      return withGaps(this.valuesOn(cells), cells);
    };
    return isRow(data, this.inputs) ? on(frameOf([data], 'the row'))[0] : on(frameOf(data));
  }

  score(table: Table, options: ScoreOptions = {}): Score {
    const rows = scoredRows(frameOf(table), this, options);
    return scoreOf(this.valuesOn(rows), rows);
  }

  /** The nodes of the one formula that the steps add up to. Each crossover doubles them. */
  get expandedLength(): bigint {
    const lengthOf = (tree: Tree, parents: bigint[]) =>
      parentsRead(tree).reduce(
        (sum, parent, at) => sum + (parent < 0 ? 1n : parents[parent] + (tree.values[at] === 1 ? 0n : 2n)),
        0n,
      );
    return foldLineages([this.lineage], lengthOf)[0];
  }

  /** The full source, as an ordinary model. It is refused if no tree can be that long. */
  expanded(): Model {
    const { expandedLength, vocabulary } = this;
    if (expandedLength > MAX_SPAN) {
      const digits = `${expandedLength}`;
      const size = digits.length > 15 ? `about ${digits[0]}.${digits[1]}e${digits.length - 1}` : digits;
      throw new InputError(
        `As one formula the model has ${size} nodes, and the limit is ${MAX_SPAN}. The exports js, python and c keep its steps apart.`,
      );
    }
    const written = (tree: Tree, parents: Tree[]) =>
      fold<Tree>(tree, {
        constant: (value, at) => leaf(vocabulary, tree.nodes[at], value),
        variable(index, weight, at) {
          const parent = parents[index - inputCountOf(tree)];
          if (!parent) return leaf(vocabulary, tree.nodes[at], weight);
          return weight === 1 ? parent : applyToList(primitives.mul, [constant(vocabulary, weight), parent]);
        },
        call: (primitive, args) => applyToList(primitive, args),
      });
    return new Model(foldLineages([this.lineage], written)[0], this.target);
  }
}

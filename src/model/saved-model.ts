import * as t from 'io-ts';
import { defineFunction } from '../encoding/define-function.js';
import { format } from '../encoding/format.js';
import { isTunable } from '../encoding/node.js';
import { parse } from '../encoding/parse.js';
import type { Primitive } from '../encoding/primitive.js';
import { primitives } from '../encoding/primitives.js';
import { positions, primitiveAt } from '../encoding/subtrees.js';
import type { Tree } from '../encoding/tree.js';
import { type Vocabulary, vocabulary } from '../encoding/vocabulary.js';
import { MAX_PARAMETERS } from '../evaluation/parameters.js';
import { names, numberThat, oneOf, satisfying, text, wholeNumber } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';
import { InputError, shown } from '../validation/input-error.js';
import type { Evidence } from './evidence.js';
import { savedNodes, savedNumber, treeFrom } from './saved-tree.js';
import { inputsOf } from './score.js';

const FORMAT = 'cistron-model';
const VERSION = 1;

const finite = numberThat('a finite number', () => true);
const atLeast = (least: number) =>
  t.refinement(savedNumber, (value) => value >= least, `a number of at least ${least}`);
const list = satisfying<readonly unknown[]>('a list', Array.isArray);

const savedUncertainty = t.intersection([
  t.type({
    degreesOfFreedom: atLeast(1),
    standardErrors: t.readonlyArray(atLeast(0), 'a list of numbers of at least 0'),
    covariance: t.readonlyArray(savedNumber, 'a list of numbers'),
  }),
  t.partial({ noise: atLeast(0) }),
]);

const savedEvidence = t.intersection([
  t.type({
    rows: wholeNumber(1),
    loss: text,
    ranges: t.readonlyArray(t.type({ name: text, min: finite, max: finite }), 'a list of ranges'),
  }),
  t.partial({
    weighing: t.intersection([t.type({ kind: oneOf(['weights', 'sigma']) }), t.partial({ column: text })]),
    uncertainty: savedUncertainty,
  }),
]);

const savedMember = t.intersection([
  t.type({ formula: text, length: wholeNumber(0), nodes: list }),
  t.partial({ evidence: savedEvidence }),
]);

const savedFunction = t.intersection([
  t.type({ name: text, arity: wholeNumber(1) }),
  /** Absent for a function that was written in JavaScript. */
  t.partial({ definition: text }),
]);

const savedSource = t.union(
  [
    t.type({ kind: t.literal('boolean'), column: text }),
    t.type({ kind: t.literal('level'), column: text, level: text, levels: names }),
  ],
  "an input's source",
);

const savedModel = t.type({
  format: text,
  version: wholeNumber(1),
  target: text,
  variables: t.array(text, 'a list of names'),
  sources: t.array(t.type({ name: text, source: savedSource }), 'a list of inputs and their sources'),
  functions: t.array(savedFunction, 'a list of functions'),
  chosen: satisfying<unknown>('an object', t.UnknownRecord.is),
  front: list,
});

const isPrimitive = t.type({ name: t.string, arity: t.number, kernel: t.Function }).is;
const loadOptions = t.partial({
  functions: satisfying<readonly Primitive[]>(
    'a list of what `defineFunction` gives',
    (value) => Array.isArray(value) && value.every(isPrimitive),
  ),
});

export type SavedModel = t.OutputOf<typeof savedModel>;
export type LoadOptions = t.TypeOf<typeof loadOptions>;

interface Member {
  readonly tree: Tree;
  readonly length: number;
  readonly evidence?: Evidence;
}

interface Contents {
  readonly target: string;
  readonly chosen: Member;
  readonly front: readonly Member[];
}

function ownFunctionsIn(trees: readonly Tree[]): Primitive[] {
  const used = trees.flatMap((tree) =>
    Array.from(tree.nodes).flatMap((_, at) => primitiveAt(tree, at) ?? []),
  );
  const own = used.filter(({ name }) => !Object.hasOwn(primitives, name));
  return [...new Map(own.map((primitive) => [primitive.name, primitive])).values()];
}

export function saved({ target, chosen, front }: Contents): SavedModel {
  const trees = [chosen, ...front].map(({ tree }) => tree);
  const member = ({ tree, length, evidence }: Member) =>
    savedMember.encode({
      formula: format(tree),
      length,
      nodes: savedNodes(tree),
      ...(evidence && { evidence }),
    });
  return {
    format: FORMAT,
    version: VERSION,
    target,
    variables: [...new Set(trees.flatMap((tree) => tree.vocabulary.variables))],
    sources: Array.from(new Map(trees.flatMap((tree) => [...tree.vocabulary.sources])), ([name, source]) => ({
      name,
      source,
    })),
    functions: ownFunctionsIn(trees).map(({ name, arity, definition }) => ({
      name,
      arity,
      ...(definition && { definition: definition.text }),
    })),
    chosen: member(chosen),
    front: front.map(member),
  };
}

function unlessDamaged<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`The model is damaged. ${error.message}`) : error;
  }
}

function functionFrom(
  { name, arity, definition }: t.TypeOf<typeof savedFunction>,
  supplied: readonly Primitive[],
): Primitive {
  if (definition !== undefined) return unlessDamaged(() => defineFunction(definition));
  const found = supplied.find((primitive) => primitive.name === name && primitive.arity === arity);
  if (found) return found;
  throw new InputError(
    `The model needs the JavaScript function ${shown(name)}, of arity ${arity}. ` +
      'Load it with `Model.fromJSON(value, { functions })`.',
  );
}

function fits({ ranges, uncertainty }: Evidence, tree: Tree): boolean {
  const size = Math.min(positions(tree, isTunable).length, MAX_PARAMETERS);
  const inputs = inputsOf(tree);
  return (
    ranges.length === inputs.length &&
    inputs.every((input) => ranges.some(({ name, min, max }) => name === input && min <= max)) &&
    (!uncertainty ||
      (uncertainty.standardErrors.length === size &&
        uncertainty.covariance.length === size * size &&
        uncertainty.covariance.every((entry, at) => at % (size + 1) !== 0 || !(entry < 0))))
  );
}

function memberFrom(value: unknown, words: Vocabulary, subject: string): Member {
  const { formula, length, nodes, evidence } = decode(savedMember, value, subject);
  const tree = treeFrom(nodes, words, subject);
  // The text is for readers, and an edit to it must not pass unnoticed.
  if (formula !== format(tree) && format(parse(formula, words)) !== format(parse(format(tree), words))) {
    throw new InputError(`In ${subject}, the text and the nodes disagree.`);
  }
  if (evidence && !fits(evidence, tree))
    throw new InputError(`In ${subject}, the evidence does not fit the nodes.`);
  return { tree, length, evidence };
}

export function loaded(value: unknown, options: LoadOptions): Contents {
  const { functions: supplied = [] } = decode(loadOptions, options, 'the options');
  if (!t.UnknownRecord.is(value) || value.format !== FORMAT) {
    throw new InputError('This is not a saved model. `cistron fit --out` and `model.toJSON()` make one.');
  }
  if (wholeNumber(VERSION + 1).is(value.version)) {
    throw new InputError(
      `The model has the newer format ${value.version}, and this cistron reads format ${VERSION}. Update cistron.`,
    );
  }
  const { target, variables, sources, functions, chosen, front } = unlessDamaged(() =>
    decode(savedModel, value, 'its header'),
  );
  const own = functions.map((entry) => functionFrom(entry, supplied));
  return unlessDamaged(() => {
    const sourced = new Map(sources.map((each) => [each.name, each]));
    const words = vocabulary(
      Array.from(new Set(variables), (name) => sourced.get(name) ?? name),
      own,
    );
    return {
      target,
      chosen: memberFrom(chosen, words, 'the chosen formula'),
      front: Array.from(front, (member, at) => memberFrom(member, words, `member ${at} of the front`)),
    };
  });
}

import * as t from 'io-ts';
import { defineFunction } from '../encoding/define-function.js';
import type { Primitive } from '../encoding/primitive.js';
import { primitives } from '../encoding/primitives.js';
import { primitiveAt } from '../encoding/subtrees.js';
import type { Tree } from '../encoding/tree.js';
import { type Vocabulary, vocabulary } from '../encoding/vocabulary.js';
import { names, oneOf, positive, satisfying, text, wholeNumber } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';
import { InputError, shown } from '../validation/input-error.js';

/** What kind of model a file holds, and the newest version of that kind. */
export interface Format {
  readonly format: string;
  readonly version: number;
}

const savedFunction = t.intersection([
  t.type({ name: text, arity: wholeNumber(1) }),
  /** Absent for a function that was written in JavaScript. */
  t.partial({ definition: text }),
]);

const savedClock = t.intersection([
  t.type({ time: text, step: positive }),
  t.partial({ isDated: t.boolean, group: text, dateOrder: oneOf(['dmy', 'mdy']) }),
]);

const savedSource = t.union(
  [
    t.type({ kind: t.literal('lag'), column: text, steps: wholeNumber(1), clock: savedClock }),
    t.type({ kind: t.literal('boolean'), column: text }),
    t.type({ kind: t.literal('level'), column: text, level: text, levels: names }),
  ],
  "an input's source",
);

export const formatFields = { format: text, version: wholeNumber(1) };

/** What every saved model says of its target and its symbols. */
export const headerFields = {
  ...formatFields,
  target: text,
  variables: t.array(text, 'a list of names'),
  sources: t.array(t.type({ name: text, source: savedSource }), 'a list of inputs and their sources'),
  functions: t.array(savedFunction, 'a list of functions'),
};

type Header = t.TypeOfProps<typeof headerFields>;

const isPrimitive = t.type({ name: t.string, arity: t.number, kernel: t.Function }).is;
const loadOptions = t.partial({
  functions: satisfying<readonly Primitive[]>(
    'a list of what `defineFunction` gives',
    (value) => Array.isArray(value) && value.every(isPrimitive),
  ),
});

export type LoadOptions = t.TypeOf<typeof loadOptions>;

function ownFunctionsIn(trees: readonly Tree[]): Primitive[] {
  const used = trees.flatMap((tree) =>
    Array.from(tree.nodes).flatMap((_, at) => primitiveAt(tree, at) ?? []),
  );
  const own = used.filter(({ name }) => !Object.hasOwn(primitives, name));
  return [...new Map(own.map((primitive) => [primitive.name, primitive])).values()];
}

const vocabulariesOf = (trees: readonly Tree[]) => [...new Set(trees.map((tree) => tree.vocabulary))];

export const savedHeader = (format: Format, target: string, trees: readonly Tree[]): Header => ({
  ...format,
  target,
  variables: [...new Set(vocabulariesOf(trees).flatMap(({ variables }) => variables))],
  sources: Array.from(
    new Map(vocabulariesOf(trees).flatMap(({ sources }) => [...sources])),
    ([name, source]) => ({
      name,
      source,
    }),
  ),
  functions: ownFunctionsIn(trees).map(({ name, arity, definition }) => ({
    name,
    arity,
    ...(definition && { definition: definition.text }),
  })),
});

export function unlessDamaged<T>(read: () => T): T {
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

/** The fields of a saved model of this format. */
export function opened<Fields>(
  value: unknown,
  { format, version }: Format,
  codec: t.Decoder<unknown, Fields>,
): Fields {
  if (typeof value === 'string') throw new InputError('This is text. Read it with `JSON.parse` first.');
  if (!t.UnknownRecord.is(value) || value.format !== format) {
    const isOther =
      String(Object(value).format).startsWith('cistron-') && Object(value).format !== 'cistron-checkpoint';
    throw new InputError(
      isOther
        ? 'This is another kind of model. `loadModel` reads them all.'
        : 'This is not a saved model. `cistron fit --out` and `model.toJSON()` make one.',
    );
  }
  if (wholeNumber(version + 1).is(value.version)) {
    throw new InputError(
      `The model has the newer format ${value.version}, and this cistron reads format ${version}. Update cistron.`,
    );
  }
  return unlessDamaged(() => decode(codec, value, 'its header'));
}

export function vocabularyIn(
  { variables, sources, functions }: Pick<Header, 'variables' | 'sources' | 'functions'>,
  options: LoadOptions,
): Vocabulary {
  const { functions: supplied = [] } = decode(loadOptions, options, 'the options');
  const own = functions.map((entry) => functionFrom(entry, supplied));
  const sourced = new Map(sources.map((each) => [each.name, each]));
  return unlessDamaged(() =>
    vocabulary(
      Array.from(new Set(variables), (name) => sourced.get(name) ?? name),
      own,
    ),
  );
}

import { InputError } from '../validation/input-error.js';
import { MAX_INDEX } from './node.js';
import type { Primitive } from './primitive.js';
import { primitives } from './primitives.js';

/** What puts rows one after another. */
export interface Clock {
  readonly time: string;
  /** The usual time between two rows: in the column's own unit, or in milliseconds for dates. */
  readonly step: number;
  readonly isDated?: boolean;
  readonly group?: string;
  readonly dateOrder?: 'dmy' | 'mdy';
}

/** How an input is made, if it is not simply a column of numbers. */
export type Source =
  /** The column's value this many steps earlier. */
  | { readonly kind: 'lag'; readonly column: string; readonly steps: number; readonly clock: Clock }
  | { readonly kind: 'boolean'; readonly column: string }
  /** 1 for the `level`, 0 for the other `levels`, and missing for any that is new. */
  | {
      readonly kind: 'level';
      readonly column: string;
      readonly level: string;
      readonly levels: readonly string[];
    };

export interface Variable {
  readonly name: string;
  /** Absent for a column of numbers with that name. */
  readonly source?: Source;
}

/** What the indexes in a tree's nodes stand for. Trees can be combined only if they share one. */
export interface Vocabulary {
  readonly variables: readonly string[];
  readonly sources: ReadonlyMap<string, Source>;
  /** The built-in functions, then the user's own. */
  readonly functions: readonly Primitive[];
}

export function vocabulary(
  variables: readonly (string | Variable)[],
  extra: readonly Primitive[] = [],
): Vocabulary {
  if (variables.length > MAX_INDEX + 1) {
    throw new InputError(`There are ${variables.length} inputs, and the limit is ${MAX_INDEX + 1}.`);
  }
  const functions = [...new Set([...Object.values(primitives), ...extra])];
  const repeated = functions.find(({ name }, at) => functions.findIndex((other) => other.name === name) < at);
  if (repeated) throw new InputError(`Two functions are named "${repeated.name}". Rename your own.`);
  const described = variables.map((each): Variable => (typeof each === 'string' ? { name: each } : each));
  return Object.freeze({
    variables: Object.freeze(described.map(({ name }) => name)),
    sources: new Map(described.flatMap(({ name, source }) => (source ? [[name, source]] : []))),
    functions: Object.freeze(functions),
  });
}

export const variablesOf = ({ variables, sources }: Vocabulary): Variable[] =>
  variables.map((name) => ({ name, source: sources.get(name) }));

/** The column that a variable is read from. */
export const columnOf = ({ name, source }: Variable): string => source?.column ?? name;

/** The columns that some variables are read from, each once. */
export const columnsOf = ({ sources }: Vocabulary, names: readonly string[]): string[] => [
  ...new Set(names.map((name) => sources.get(name)?.column ?? name)),
];

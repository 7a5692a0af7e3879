import { InputError } from '../validation/input-error.js';
import { MAX_INDEX } from './node.js';
import type { Primitive } from './primitive.js';
import { primitives } from './primitives.js';

/** What the indexes in a tree's nodes stand for. Trees can be combined only if they share one. */
export interface Vocabulary {
  readonly variables: readonly string[];
  /** The built-in functions, then the user's own. */
  readonly functions: readonly Primitive[];
}

export function vocabulary(variables: readonly string[], extra: readonly Primitive[] = []): Vocabulary {
  if (variables.length > MAX_INDEX + 1) {
    throw new InputError(`There are ${variables.length} inputs, and the limit is ${MAX_INDEX + 1}.`);
  }
  const functions = [...new Set([...Object.values(primitives), ...extra])];
  const repeated = functions.find(({ name }, at) => functions.findIndex((other) => other.name === name) < at);
  if (repeated) throw new InputError(`Two functions are named "${repeated.name}". Rename your own.`);
  return Object.freeze({ variables: Object.freeze([...variables]), functions: Object.freeze(functions) });
}

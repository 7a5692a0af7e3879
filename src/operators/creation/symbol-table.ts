import type { Primitive } from '../../encoding/primitive.js';
import { InputError } from '../../validation/input-error.js';

/** Functions to draw from, each in proportion to its frequency. */
export interface FunctionChoice {
  readonly functions: readonly Primitive[];
  readonly frequencies: readonly number[];
  /** The chance of a function, when these compete with the leaves. */
  readonly share: number;
}

/** A space's frequencies, laid out so that a draw allocates nothing. */
export interface SymbolTable {
  /** By arity, up to the greatest: the functions that take at most so many arguments. */
  readonly upToArity: readonly FunctionChoice[];
  /** By arity, up to the greatest: the functions that take exactly so many arguments. */
  readonly ofArity: readonly FunctionChoice[];
  /** The chance that a new leaf is a variable. 0 rules out variables, and 1 constants. */
  readonly variableShare: number;
}

export function symbolTable(
  functions: readonly Primitive[],
  frequencyOf: (name: string) => number,
  hasInputs: boolean,
): SymbolTable {
  const variables = hasInputs ? frequencyOf('variable') : 0;
  const leaves = variables + frequencyOf('constant');
  if (leaves === 0) {
    throw new InputError('The problem has no inputs, so "constant" needs a frequency above 0.');
  }
  function choice(test: (arity: number) => boolean): FunctionChoice {
    const chosen = functions.filter(({ arity }) => test(arity));
    const frequencies = chosen.map(({ name }) => frequencyOf(name));
    const total = frequencies.reduce((sum, frequency) => sum + frequency, 0);
    return { functions: chosen, frequencies, share: total / (total + leaves) };
  }
  const arities = [...Array(1 + Math.max(0, ...functions.map(({ arity }) => arity))).keys()];
  return {
    upToArity: arities.map((most) => choice((arity) => arity <= most)),
    ofArity: arities.map((wanted) => choice((arity) => arity === wanted)),
    variableShare: variables / leaves,
  };
}

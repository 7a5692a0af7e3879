import type { Primitive } from '../encoding/primitive.js';
import type { Vocabulary } from '../encoding/vocabulary.js';
import { memoised } from '../math/memoised.js';
import { argumentList, argumentsUsed, call, mul, type Term } from '../math/term.js';
import { mapping, type Routine } from './machine/routine.js';

/** How an adjoint passes through a primitive to one of its arguments. */
export type Slope =
  | { readonly kind: 'constant'; readonly value: number }
  /** The slope is just one of the inputs: 0 is the primitive's own value, and its arguments follow. */
  | { readonly kind: 'input'; readonly input: number }
  /** The routine takes the adjoint, then the listed inputs. */
  | { readonly kind: 'general'; readonly routine: Routine; readonly inputs: readonly number[] };

export interface PrimitiveRoutines {
  readonly arity: number;
  readonly value: Routine;
  readonly slopes: readonly Slope[];
}

function slopeOf({ arity, slopes }: Primitive, index: number): Slope {
  const slopeFrom = ([value, ...args]: Term[]) => slopes(value, ...args)[index];
  const term = slopeFrom(argumentList(arity + 1));
  if (typeof term === 'number') return { kind: 'constant', value: term };
  if (term.op === 'argument') return { kind: 'input', input: term.index };
  const inputs = argumentsUsed([term]);
  const routine = mapping(inputs.length + 1, (adjoint, ...operands) =>
    mul(
      adjoint,
      slopeFrom(argumentList(arity + 1).map(({ index: input }) => operands[inputs.indexOf(input)] ?? NaN)),
    ),
  );
  return { kind: 'general', routine, inputs };
}

const routinesOfPrimitive = memoised(
  (primitive: Primitive): PrimitiveRoutines => ({
    arity: primitive.arity,
    value: mapping(primitive.arity, (...args) => call(primitive.kernel, ...args)),
    slopes: Array.from({ length: primitive.arity }, (_, index) => slopeOf(primitive, index)),
  }),
);

/** The routines of each function, by its index in the vocabulary. */
export const routinesOf = memoised(({ functions }: Vocabulary) => functions.map(routinesOfPrimitive));

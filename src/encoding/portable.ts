import { memoised } from '../math/memoised.js';
import { scalarFunction } from '../math/scalar.js';
import type { Primitive } from './primitive.js';

/** A primitive as a function of numbers that gives its 64-bit kernel's bits, in every engine. */
export const portable = memoised(({ arity, kernel }: Primitive) => scalarFunction(arity, kernel));

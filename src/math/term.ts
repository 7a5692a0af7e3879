import type { Float } from './float.js';

/**
 * The abstract arithmetic in which functions are defined. A term is data: `scalar.ts` interprets
 * it, and the evaluation layer compiles it to SIMD. A term that is used twice is computed once.
 */
export type Term = number | Argument | Operation | Call | HostCall;

export interface Argument {
  readonly op: 'argument';
  readonly index: number;
}

export interface Operation {
  readonly op: Operator;
  readonly args: readonly Term[];
}

/** A function written in terms, for either width of float. */
export type Definition = (float: Float, ...args: Term[]) => Term;

export interface Call {
  readonly op: 'call';
  readonly definition: Definition;
  readonly args: readonly Term[];
}

export interface HostCall {
  readonly op: 'host';
  readonly apply: (...args: number[]) => number;
  readonly args: readonly Term[];
}

type Unary =
  'neg' | 'abs' | 'sqrt' | 'floor' | 'ceil' | 'nearest' | 'powerOfTwo' | 'exponent' | 'significand';
type Arithmetic = 'add' | 'sub' | 'mul' | 'div' | 'min' | 'max' | 'atMost' | 'atLeast';
type Binary = Arithmetic | 'withSignOf' | 'negatedIfOdd' | 'less' | 'equal' | 'both';
export type Operator = Unary | Binary | 'where' | 'usually';

const unary =
  (op: Unary) =>
  (x: Term): Term => ({ op, args: [x] });

const binary =
  (op: Binary) =>
  (a: Term, b: Term): Term => ({ op, args: [a, b] });

export const argument = (index: number): Argument => ({ op: 'argument', index });
export const argumentList = (count: number): Argument[] =>
  Array.from({ length: count }, (_, at) => argument(at));

export const add = binary('add');
export const sub = binary('sub');
export const mul = binary('mul');
export const div = binary('div');
export const min = binary('min');
export const max = binary('max');
export const neg = unary('neg');
export const abs = unary('abs');
export const sqrt = unary('sqrt');
export const floor = unary('floor');
export const ceil = unary('ceil');
export const nearest = unary('nearest');
export const square = (x: Term): Term => mul(x, x);

/** Cheaper than `min` and `max`, for a limit that is never NaN. */
export const atMost = binary('atMost');
export const atLeast = binary('atLeast');

/** 2^n for a whole n. One step past the normal exponents gives 0 or infinity; further is undefined. */
export const powerOfTwo = unary('powerOfTwo');
/** A positive normal x is `significand(x) · 2^exponent(x)`, with the significand in [√½, √2). */
export const exponent = unary('exponent');
export const significand = unary('significand');
/** The first argument, negated where the second has its sign bit set. */
export const withSignOf = binary('withSignOf');
/** The first argument, negated where the second, a whole number below 2^22, is odd. */
export const negatedIfOdd = binary('negatedIfOdd');

/** Conditions are false on NaN, and only `both`, `where` and `usually` take them. */
export const less = binary('less');
export const equal = binary('equal');
export const both = binary('both');

export const where = (condition: Term, then: Term, otherwise: Term): Term => ({
  op: 'where',
  args: [condition, then, otherwise],
});

/** The value of a function that passes through the origin, but x itself where x is 0 or −0. */
export const keepingZero = (x: Term, value: Term): Term => where(equal(x, 0), x, value);

/** As `where`, but `otherwise` is computed only when some row nearby needs it. */
export const usually = (condition: Term, then: Term, otherwise: Term): Term => ({
  op: 'usually',
  args: [condition, then, otherwise],
});

/** Applies a definition at whichever width the term is later computed in. */
export const call = (definition: Definition, ...args: Term[]): Term => ({ op: 'call', definition, args });

/** Applies a JavaScript function, one row at a time. */
export const host = (apply: HostCall['apply'], ...args: Term[]): Term => ({ op: 'host', apply, args });

/** The indexes of the arguments that the terms read, in rising order. */
export function argumentsUsed(terms: readonly Term[]): number[] {
  const reached = new Set(terms);
  const used = new Set<number>();
  for (const term of reached) {
    if (typeof term === 'number') continue;
    if (term.op === 'argument') used.add(term.index);
    else for (const operand of term.args) reached.add(operand);
  }
  return [...used].sort((a, b) => a - b);
}

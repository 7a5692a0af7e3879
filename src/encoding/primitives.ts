import * as exponential from '../math/exponential.js';
import {
  analyticQuotient,
  corners,
  difference,
  even,
  monotone,
  monotoneOn,
  power,
  product,
  quotient,
  rising,
  sum,
  tangent,
  wave,
} from '../math/interval.js';
import {
  abs,
  add,
  call,
  ceil,
  div,
  equal,
  floor,
  less,
  max,
  min,
  mul,
  neg,
  sqrt,
  square,
  sub,
  type Term,
  where,
  withSignOf,
} from '../math/term.js';
import * as trigonometric from '../math/trigonometric.js';
import { didYouMean, InputError } from '../validation/input-error.js';
import type { Primitive } from './primitive.js';

const sign = (x: Term): Term => where(equal(x, 0), 0, withSignOf(1, x));
const oneIf = (condition: Term): Term => where(condition, 1, 0);
const zeroIf = (condition: Term): Term => where(condition, 0, 1);

// Where a root or a power is 0 its slope may be infinite, yet no constant can move it from there.
// Such rows count as flat, or one of them would stop the tuning of all the others.
const unlessZero = (value: Term, slope: Term): Term => where(equal(value, 0), 0, slope);

const powerSlopes = (value: Term, base: Term, exponent: Term): Term[] => [
  unlessZero(value, div(mul(exponent, value), base)),
  unlessZero(value, mul(value, call(exponential.log, abs(base)))),
];

const table = {
  add: {
    arity: 2,
    infix: '+',
    commutative: true,
    scalar: (a, b) => a + b,
    kernel: (_, a, b) => add(a, b),
    slopes: () => [1, 1],
    interval: sum,
    units: 'alike',
  },
  sub: {
    arity: 2,
    infix: '-',
    scalar: (a, b) => a - b,
    kernel: (_, a, b) => sub(a, b),
    slopes: () => [1, -1],
    interval: difference,
    units: 'alike',
  },
  mul: {
    arity: 2,
    infix: '*',
    commutative: true,
    scalar: (a, b) => a * b,
    kernel: (_, a, b) => mul(a, b),
    slopes: (_, a, b) => [b, a],
    interval: product,
    units: [1, 1],
  },
  div: {
    arity: 2,
    infix: '/',
    scalar: (a, b) => a / b,
    kernel: (_, a, b) => div(a, b),
    slopes: (value, _, b) => [div(1, b), neg(div(value, b))],
    interval: quotient,
    units: [1, -1],
  },
  fmin: {
    arity: 2,
    commutative: true,
    scalar: Math.min,
    kernel: (_, a, b) => min(a, b),
    slopes: (_, a, b) => [zeroIf(less(b, a)), oneIf(less(b, a))],
    interval: rising,
    spelling: {
      js: 'min',
      python: 'minimum',
      c: 'minimum',
      sympy: 'Min',
      latex: 'min',
      excel: 'MIN',
      sql: 'MIN',
    },
    units: 'alike',
  },
  fmax: {
    arity: 2,
    commutative: true,
    scalar: Math.max,
    kernel: (_, a, b) => max(a, b),
    slopes: (_, a, b) => [zeroIf(less(a, b)), oneIf(less(a, b))],
    interval: rising,
    spelling: {
      js: 'max',
      python: 'maximum',
      c: 'maximum',
      sympy: 'Max',
      latex: 'max',
      excel: 'MAX',
      sql: 'MAX',
    },
    units: 'alike',
  },
  aq: {
    arity: 2,
    scalar: (a, b) => a / Math.sqrt(1 + b * b),
    kernel: (_, a, b) => div(a, sqrt(add(1, square(b)))),
    slopes: (value, _, b) => [div(1, sqrt(add(1, square(b)))), neg(div(mul(value, b), add(1, square(b))))],
    interval: analyticQuotient,
    spelling: { formula: 'a / sqrt(1 + b^2)' },
    units: [1, 0],
  },
  pow: {
    arity: 2,
    infix: '^',
    scalar: (a, b) => a ** b,
    kernel: exponential.pow,
    slopes: powerSlopes,
    interval: power,
    spelling: { python: 'power($1, $2)', c: 'power', excel: 'POWER', sql: 'POWER' },
    units: 'raised',
  },
  powabs: {
    arity: 2,
    scalar: (a, b) => Math.abs(a) ** b,
    kernel: exponential.powerOfMagnitude,
    slopes: powerSlopes,
    interval: even(corners),
    spelling: { formula: 'abs(a)^b' },
    units: 'raised',
  },
  abs: {
    arity: 1,
    scalar: Math.abs,
    kernel: (_, x) => abs(x),
    slopes: (_, x) => [sign(x)],
    interval: even(monotone),
    spelling: { c: 'fabs', sympy: 'Abs', latex: '\\left|{$1}\\right|' },
    units: [1],
  },
  acos: {
    arity: 1,
    scalar: Math.acos,
    kernel: trigonometric.acos,
    slopes: (_, x) => [div(-1, trigonometric.otherLeg(x))],
    interval: monotoneOn(-1, 1),
    spelling: { python: 'arccos', latex: 'arccos' },
  },
  asin: {
    arity: 1,
    scalar: Math.asin,
    kernel: trigonometric.asin,
    slopes: (_, x) => [div(1, trigonometric.otherLeg(x))],
    interval: monotoneOn(-1, 1),
    spelling: { python: 'arcsin', latex: 'arcsin' },
  },
  atan: {
    arity: 1,
    scalar: Math.atan,
    kernel: trigonometric.atan,
    slopes: (_, x) => [div(1, add(1, square(x)))],
    interval: monotone,
    spelling: { python: 'arctan', latex: 'arctan' },
  },
  cbrt: {
    arity: 1,
    scalar: Math.cbrt,
    kernel: exponential.cbrt,
    slopes: (value) => [unlessZero(value, div(1 / 3, square(value)))],
    interval: monotone,
    spelling: {
      sympy: '(sign($1) * cbrt(Abs($1)))',
      latex: '\\sqrt[3]{$1}',
      excel: '(SIGN($1) * POWER(ABS($1), 1 / 3))',
      sql: '(SIGN($1) * POWER(ABS($1), 1.0 / 3.0))',
    },
    units: [1 / 3],
  },
  ceil: {
    arity: 1,
    scalar: Math.ceil,
    kernel: (_, x) => ceil(x),
    slopes: () => [0],
    interval: monotone,
    spelling: { sympy: 'ceiling', latex: '\\left\\lceil{$1}\\right\\rceil', excel: '(-INT(-$1))' },
    jumps: true,
  },
  cos: {
    arity: 1,
    scalar: Math.cos,
    kernel: trigonometric.cos,
    slopes: (_, x) => [neg(call(trigonometric.sin, x))],
    interval: wave(0),
  },
  cosh: {
    arity: 1,
    scalar: Math.cosh,
    kernel: exponential.cosh,
    slopes: (_, x) => [call(exponential.sinh, x)],
    interval: even(monotone),
  },
  exp: {
    arity: 1,
    scalar: Math.exp,
    kernel: exponential.exp,
    slopes: (value) => [value],
    interval: monotone,
  },
  floor: {
    arity: 1,
    scalar: Math.floor,
    kernel: (_, x) => floor(x),
    slopes: () => [0],
    interval: monotone,
    spelling: { latex: '\\left\\lfloor{$1}\\right\\rfloor', excel: 'INT' },
    jumps: true,
  },
  log: {
    arity: 1,
    scalar: Math.log,
    kernel: exponential.log,
    slopes: (_, x) => [div(1, x)],
    interval: monotoneOn(0),
    spelling: { latex: 'ln', excel: 'LN', sql: 'LN' },
  },
  logabs: {
    arity: 1,
    scalar: (x) => Math.log(Math.abs(x)),
    kernel: (float, x) => exponential.log(float, abs(x)),
    slopes: (_, x) => [div(1, x)],
    interval: even(monotone),
    spelling: { formula: 'log(abs(a))' },
  },
  log1p: {
    arity: 1,
    scalar: Math.log1p,
    kernel: exponential.log1p,
    slopes: (_, x) => [div(1, add(1, x))],
    interval: monotoneOn(-1),
    spelling: {
      sympy: 'log(1 + $1)',
      latex: '\\operatorname{ln}\\left(1 + $1\\right)',
      // Adding 1 first would lose the digits of a small argument.
      excel: '(2 * ASINH($1 / 2 / SQRT(1 + $1)))',
      sql: '(2.0 * ASINH($1 / 2.0 / SQRT(1.0 + $1)))',
    },
  },
  sin: {
    arity: 1,
    scalar: Math.sin,
    kernel: trigonometric.sin,
    slopes: (_, x) => [call(trigonometric.cos, x)],
    interval: wave(Math.PI / 2),
  },
  sinh: {
    arity: 1,
    scalar: Math.sinh,
    kernel: exponential.sinh,
    slopes: (_, x) => [call(exponential.cosh, x)],
    interval: monotone,
  },
  sqrt: {
    arity: 1,
    scalar: Math.sqrt,
    kernel: (_, x) => sqrt(x),
    slopes: (value) => [unlessZero(value, div(0.5, value))],
    interval: monotoneOn(0),
    spelling: { latex: '\\sqrt{$1}' },
    units: [0.5],
  },
  sqrtabs: {
    arity: 1,
    scalar: (x) => Math.sqrt(Math.abs(x)),
    kernel: (_, x) => sqrt(abs(x)),
    slopes: (value, x) => [unlessZero(value, withSignOf(div(0.5, value), x))],
    interval: even(monotone),
    spelling: { formula: 'sqrt(abs(a))' },
    units: [0.5],
  },
  tan: {
    arity: 1,
    scalar: Math.tan,
    kernel: trigonometric.tan,
    slopes: (value) => [add(1, square(value))],
    interval: tangent,
  },
  tanh: {
    arity: 1,
    scalar: Math.tanh,
    kernel: exponential.tanh,
    slopes: (value) => [sub(1, square(value))],
    interval: monotone,
  },
  square: {
    arity: 1,
    scalar: (x) => x * x,
    kernel: (_, x) => square(x),
    slopes: (_, x) => [add(x, x)],
    interval: even(monotone),
    spelling: { python: 'square', c: 'pow($1, 2.0)', formula: 'pow(a, 2)' },
    units: [2],
  },
} satisfies Record<string, Omit<Primitive, 'name'>>;

export type PrimitiveName = keyof typeof table;

/** The built-in functions, by Operon's names. None is protected: `div` is division. */
export const primitives = Object.freeze(
  Object.fromEntries(
    Object.entries(table).map(([name, entry]): [string, Primitive] => [name, { name, ...entry }]),
  ),
) as Readonly<Record<PrimitiveName, Primitive>>;

/** Looks up built-in functions by name, and passes primitives of the user's own through. */
export function primitivesNamed(symbols: readonly (string | Primitive)[]): Primitive[] {
  const found = symbols.map((symbol) => {
    if (typeof symbol !== 'string') return symbol;
    if (Object.hasOwn(primitives, symbol)) return primitives[symbol as PrimitiveName];
    throw new InputError(`No symbol "${symbol}".${didYouMean(symbol, Object.keys(primitives))}`);
  });
  return [...new Set(found)];
}

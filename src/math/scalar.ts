import { binaryExponent, FLOATS, twoToThe } from './float.js';
import { argumentList, type Definition, type Operator, type Term } from './term.js';

const exponent = (x: number): number => {
  const whole = binaryExponent(x);
  return x / twoToThe(whole) < Math.SQRT2 ? whole : whole + 1;
};

const choose = (condition: number, then: number, otherwise: number): number => (condition ? then : otherwise);

const MEANINGS: Record<Operator, (a: number, b: number, c: number) => number> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
  min: (a, b) => Math.min(a, b),
  max: (a, b) => Math.max(a, b),
  atMost: (x, limit) => Math.min(x, limit),
  atLeast: (x, limit) => Math.max(x, limit),
  neg: (x) => -x,
  abs: Math.abs,
  sqrt: Math.sqrt,
  floor: Math.floor,
  ceil: Math.ceil,
  nearest: (x) => (Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x)),
  powerOfTwo: twoToThe,
  exponent,
  significand: (x) => x / 2 / twoToThe(exponent(x) - 1),
  withSignOf: (x, sign) => (sign < 0 || Object.is(sign, -0) ? -x : x),
  negatedIfOdd: (x, n) => (n & 1 ? -x : x),
  less: (a, b) => Number(a < b),
  equal: (a, b) => Number(a === b),
  both: (a, b) => a & b,
  where: choose,
  usually: choose,
};

type ScalarFunction = (...args: number[]) => number;

/**
 * A definition as a function of numbers. It uses only operations that IEEE 754 rounds exactly, so
 * unlike `Math.log` and its kin it gives the same bits in every engine.
 */
export function scalarFunction(arity: number, definition: Definition): ScalarFunction {
  let compiled: ScalarFunction | undefined;
  return (...args) => {
    compiled ??= compile(arity, definition(FLOATS[64], ...argumentList(arity)));
    return compiled(...args);
  };
}

function compile(arity: number, root: Term): ScalarFunction {
  const registers: number[] = new Array(arity).fill(0);
  const places = new Map<Term, number>();
  const steps: (() => void)[] = [];

  function place(term: Term): number {
    const known = places.get(term) ?? allocate(term);
    places.set(term, known);
    return known;
  }

  function allocate(term: Term): number {
    if (typeof term === 'number') return registers.push(term) - 1;
    if (term.op === 'argument') return term.index;
    if (term.op === 'call') return place(term.definition(FLOATS[64], ...term.args));
    const from = term.args.map(place);
    const to = registers.push(0) - 1;
    const meaning: ScalarFunction = term.op === 'host' ? term.apply : MEANINGS[term.op];
    steps.push(() => {
      registers[to] = meaning(...from.map((index) => registers[index]));
    });
    return to;
  }

  const result = place(root);
  return (...args) => {
    for (let index = 0; index < arity; index++) registers[index] = args[index];
    for (const step of steps) step();
    return registers[result];
  };
}

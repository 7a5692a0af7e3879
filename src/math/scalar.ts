import { binaryExponent, FLOATS, twoToThe } from './float.js';
import { argumentList, type Definition, type HostCall, type Operator, type Term } from './term.js';

type ScalarFunction = (...args: number[]) => number;

/** Reads the registers `a`, `b` and `c`, and writes `to`. A `skipIf` goes on at step `to` if `a` holds. */
interface Step {
  readonly op: Operator | 'host' | 'skipIf';
  to: number;
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly host: ((registers: Float64Array) => number) | undefined;
}

interface Program {
  readonly steps: readonly Step[];
  readonly registers: Float64Array;
  readonly result: number;
}

const exponent = (x: number): number => {
  const whole = binaryExponent(x);
  return x / twoToThe(whole) < Math.SQRT2 ? whole : whole + 1;
};

function meaning(op: Operator, a: number, b: number, c: number): number {
  // biome-ignore format: a table reads best with a line for each entry
  switch (op) {
    case 'sub': return a - b;
    case 'div': return a / b;
    case 'where': case 'usually': return a ? b : c;
    case 'less': return a < b ? 1 : 0;
    case 'equal': return a === b ? 1 : 0;
    case 'both': return a & b;
    case 'abs': return Math.abs(a);
    case 'floor': return Math.floor(a);
    case 'min': case 'atMost': return Math.min(a, b);
    case 'max': case 'atLeast': return Math.max(a, b);
    case 'sqrt': return Math.sqrt(a);
    case 'nearest': return Math.round(a) - a === 0.5 ? 2 * Math.round(a / 2) : Math.round(a);
    case 'powerOfTwo': return twoToThe(a);
    case 'exponent': return exponent(a);
    case 'significand': return a / 2 / twoToThe(exponent(a) - 1);
    case 'withSignOf': return b < 0 || Object.is(b, -0) ? -a : a;
    case 'negatedIfOdd': return b & 1 ? -a : a;
    case 'neg': return -a;
    case 'ceil': return Math.ceil(a);
    case 'add': return a + b;
    case 'mul': return a * b;
  }
}

function run({ steps, registers, result }: Program): number {
  for (let next = 0; next < steps.length; ) {
    const { op, to, a, b, c, host } = steps[next++];
    // Most steps belong to a polynomial, so its two operations skip the table.
    if (op === 'mul') registers[to] = registers[a] * registers[b];
    else if (op === 'add') registers[to] = registers[a] + registers[b];
    else if (op === 'skipIf') next = registers[a] ? to : next;
    else if (host) registers[to] = host(registers);
    else registers[to] = meaning(op as Operator, registers[a], registers[b], registers[c]);
  }
  return registers[result];
}

const hostCall =
  ({ apply }: HostCall, from: readonly number[]) =>
  (registers: Float64Array): number =>
    apply(...from.map((index) => registers[index]));

function compile(arity: number, root: Term): Program {
  const registers: number[] = new Array(arity).fill(0);
  const steps: Step[] = [];
  let places = new Map<Term, number>();

  function emit(op: Step['op'], [a = 0, b = 0, c = 0]: number[], host?: Step['host']): Step {
    const step = { op, to: registers.push(0) - 1, a, b, c, host };
    steps.push(step);
    return step;
  }

  function place(term: Term): number {
    if (typeof term === 'number') return registers.push(term) - 1;
    const known = places.get(term) ?? allocate(term);
    places.set(term, known);
    return known;
  }

  /** What a skipped branch computes cannot be shared with the steps after it. */
  function placeUnless(condition: number, term: Term): number {
    const skip = emit('skipIf', [condition]);
    const before = new Map(places);
    const register = place(term);
    places = before;
    skip.to = steps.length;
    return register;
  }

  function allocate(term: Exclude<Term, number>): number {
    if (term.op === 'argument') return term.index;
    if (term.op === 'call') return place(term.definition(FLOATS[64], ...term.args));
    if (term.op === 'usually') {
      const [condition, then] = term.args.slice(0, 2).map(place);
      return emit('usually', [condition, then, placeUnless(condition, term.args[2])]).to;
    }
    const from = term.args.map(place);
    return emit(term.op, from, term.op === 'host' ? hostCall(term, from) : undefined).to;
  }

  const result = place(root);
  return { steps, registers: Float64Array.from(registers), result };
}

/**
 * A definition as a function of numbers. It uses only operations that IEEE 754 rounds exactly, so
 * unlike `Math.log` and its kin it gives the same bits in every engine.
 */
export function scalarFunction(arity: number, definition: Definition): ScalarFunction {
  let program: Program | undefined;
  return (...args) => {
    program ??= compile(arity, definition(FLOATS[64], ...argumentList(arity)));
    for (let index = 0; index < arity; index++) program.registers[index] = args[index];
    return run(program);
  };
}

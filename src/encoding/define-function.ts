import { add, call, host, mul, type Term } from '../math/term.js';
import { InputError, shown } from '../validation/input-error.js';
import { fold } from './fold.js';
import { LOGIC } from './logic.js';
import { parse } from './parse.js';
import type { Primitive } from './primitive.js';
import { primitivesNamed } from './primitives.js';
import { IDENTIFIER } from './syntax.js';
import type { Tree } from './tree.js';
import { vocabulary } from './vocabulary.js';

type ScalarFunction = (...args: number[]) => number;

/** Each further argument triples the variants of a function's kernel. */
const MAX_ARITY = 8;
const MAX_BODY_LENGTH = 500;
/** Near the cube root of epsilon, where a central difference has its least error. */
const DIFFERENCE_STEP = 6e-6;

const NAME = new RegExp(`^${IDENTIFIER}$`, 'u');
const EQUATION = /^([^(=]*)\(([^)]*)\)\s*=(.*)$/s;

/** A formula's value and its derivative by one argument. A slope that is surely 0 is absent. */
function differentiated(body: Tree, args: readonly Term[], by: number): { value: Term; slope?: Term } {
  return fold<{ value: Term; slope?: Term }>(body, {
    constant: (value) => ({ value }),
    variable: (index, weight) => ({
      value: weight === 1 ? args[index] : mul(weight, args[index]),
      slope: index === by ? weight : undefined,
    }),
    call({ kernel, slopes }, operands) {
      const values = operands.map(({ value }) => value);
      const value = call(kernel, ...values);
      const outer = slopes(value, ...values);
      const paths = operands.flatMap(({ slope }, at) => (slope === undefined ? [] : [mul(outer[at], slope)]));
      return { value, slope: paths.length > 0 ? paths.reduce((sum, path) => add(sum, path)) : undefined };
    },
  });
}

function fromFormula(text: string): Primitive {
  const [, name, list, formula] = EQUATION.exec(text)?.map((part) => part.trim()) ?? [];
  const names = list?.split(',').map((item) => item.trim()) ?? [''];
  if (!names.every((item) => NAME.test(item) && item !== 'pi') || new Set(names).size < names.length) {
    throw new InputError(`Define a function as in "hypot(a, b) = sqrt(a^2 + b^2)", not as ${shown(text)}.`);
  }
  const body = parse(formula, vocabulary(names));
  if (body.nodes.length > MAX_BODY_LENGTH) {
    throw new InputError(`The function "${name}" has over ${MAX_BODY_LENGTH} nodes.`);
  }
  return {
    name,
    arity: names.length,
    definition: { text, body },
    scalar: (...args) =>
      fold<number>(body, {
        constant: (value) => value,
        variable: (index, weight) => weight * args[index],
        call: ({ scalar }, operands) => scalar(...operands),
      }),
    kernel: (_, ...args) => differentiated(body, args, -1).value,
    slopes: (_, ...args) => args.map((_, by) => differentiated(body, args, by).slope ?? 0),
  };
}

function fromCode(name: string, scalar: ScalarFunction): Primitive {
  const slopeBy =
    (by: number): ScalarFunction =>
    (...args) => {
      const step = DIFFERENCE_STEP * (Math.abs(args[by]) || 1);
      return (
        (scalar(...args.with(by, args[by] + step)) - scalar(...args.with(by, args[by] - step))) / (2 * step)
      );
    };
  return {
    name,
    arity: scalar.length,
    scalar,
    kernel: (_, ...args) => host(scalar, ...args),
    slopes: (_, ...args) => args.map((_, by) => host(slopeBy(by), ...args)),
  };
}

/**
 * A function of your own. Written as a formula, it gets the SIMD kernels, derivatives, intervals and
 * exports. Written in JavaScript it is called for each row, must be pure, and is differentiated numerically.
 *
 * @example defineFunction('sigmoid(x) = 1 / (1 + exp(-x))')
 * @example defineFunction('hypot', (a, b) => Math.hypot(a, b))
 */
export function defineFunction(formulaOrName: string, code?: ScalarFunction): Primitive {
  const primitive = code ? fromCode(formulaOrName, code) : fromFormula(formulaOrName);
  const { name, arity } = primitive;
  if (!NAME.test(name) || name === 'pi') throw new InputError(`${shown(name)} cannot be a function's name.`);
  if (arity < 1 || arity > MAX_ARITY) {
    throw new InputError(`The function "${name}" must declare 1 to ${MAX_ARITY} arguments, not ${arity}.`);
  }
  return primitive;
}

const definedLogic = new Map<string, Primitive>();

function defined(symbol: string | Primitive): string | Primitive {
  if (typeof symbol !== 'string') return symbol;
  if (!Object.hasOwn(LOGIC, symbol)) return symbol.includes('=') ? defineFunction(symbol) : symbol;
  return definedLogic.getOrInsertComputed(symbol, () => defineFunction(LOGIC[symbol as keyof typeof LOGIC]));
}

/** Built-in and logical functions by name, and the user's own as values or as the formulas that define them. */
export const functionsFrom = (symbols: readonly (string | Primitive)[]): Primitive[] =>
  primitivesNamed(symbols.map(defined));

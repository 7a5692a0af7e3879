import { readFileSync } from 'node:fs';
import {
  apply,
  constant,
  outputs,
  parse,
  primitiveAt,
  primitives,
  rootOf,
  scalarOutputs,
  subtree,
  variable,
  vocabulary,
} from 'cistron';
import { arbitraryTree } from 'cistron/testing';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scalarFunction } from '../../dist/math/scalar.js';
import { domainPoints, FORMATS } from './fixtures/domain-points.js';
import { fusedMultiplyAdd } from './fixtures/ternary.js';

const POINTS = Number(process.env.KERNEL_POINTS ?? 20_000);
const { seed } = fc.readConfigureGlobal();
const xy = vocabulary(['x', 'y'], [fusedMultiplyAdd]);
const callOf = (primitive) =>
  apply(primitive, ...xy.variables.slice(0, primitive.arity).map((name) => variable(xy, name)));

const stated = readFileSync(new URL('../../docs/kernels.md', import.meta.url), 'utf8')
  .split('\n')
  .map((line) => line.split('|').map((cell) => cell.trim()))
  .filter(([, , bits]) => /^\d/.test(bits))
  .map(([, names, bits, range, bound]) => ({ names: names.split(' '), bits, range, bound }));
const RANGES = {
  all: () => true,
  'below 2^22': (x) => Math.abs(x) < 2 ** 22,
  'from 2^22': (x) => !(Math.abs(x) < 2 ** 22),
};

/** For one row of the table, a test of whether the kernel's result on a row keeps to it. */
function judge(name, precision, bound, [xs], expected, actual) {
  const { round, epsilon, lowest, largest } = FORMATS[precision];
  if (bound === 'NaN') return (row) => Number.isNaN(actual[row]);
  if (bound === 'correctly rounded') return (row) => Object.is(actual[row], round(expected[row]));

  const [f, g] = [expected, actual].map((values) =>
    values.map((value) => Math.min(Math.max(value, -largest), largest)),
  );
  const formula = parse(bound.replaceAll('`', ''), vocabulary(['x', 'f', 'g', 'ε']));
  const allowed = scalarOutputs(formula, [xs, f, g, xs.map(() => epsilon)], xs.length);
  const isIn32 = (...names) => precision === 32 && names.includes(name);
  return (row) => {
    if (Object.is(actual[row], round(expected[row]))) return true;
    if (f[row] === 0 && g[row] === 0) return isIn32('sin', 'tan') && Object.is(xs[row], -0);
    if (isIn32('exp', 'pow', 'powabs') && g[row] === 0 && Math.abs(f[row]) < 2 ** -125) return true;
    return Math.abs(g[row] - f[row]) <= (allowed[row] || 0) + 2 ** lowest;
  };
}

test('there are 29 built-in functions', () => expect(Object.keys(primitives)).toHaveLength(29));

describe.each([32, 64])('in %i bits', (precision) => {
  test.each(Object.keys(primitives))('%s keeps the bounds of docs/kernels.md', (name) => {
    const primitive = primitives[name];
    const columns = domainPoints(primitive.arity, precision, POINTS, seed);
    const [xs, ys] = columns;
    const actual = outputs(callOf(primitive), columns, xs.length, precision);
    const expected = scalarOutputs(callOf(primitive), columns, xs.length).map((value, row) =>
      name === 'aq' && FORMATS[precision].round(ys[row] * ys[row]) === Infinity ? xs[row] / Infinity : value,
    );
    const rules = stated
      .filter(({ names, bits }) => names.includes(name) && bits.includes(precision))
      .map(({ range, bound }) => ({
        covers: RANGES[range],
        holds: judge(name, precision, bound, columns, expected, actual),
      }));
    const breaches = [...xs.keys()]
      .filter((row) => !rules.find(({ covers }) => covers(xs[row])).holds(row))
      .map((row) => ({ x: xs[row], y: ys?.[row], f: expected[row], g: actual[row] }));
    expect(breaches.slice(0, 3)).toEqual([]);
  });

  // A routine is specialised to its operands, and takes a short cut when all rows nearby are ordinary.
  test.each(Object.keys(primitives))('%s gives a constant what it gives a row of a column', (name) => {
    const primitive = primitives[name];
    const columns = domainPoints(primitive.arity, precision, 200, seed);
    const rows = columns[0].length;
    const together = outputs(callOf(primitive), columns, rows, precision);
    const alone = together.map((_, row) => {
      const args = columns.map((column) => constant(xy, column[row]));
      return outputs(apply(primitive, ...args), [], 1, precision)[0];
    });
    expect([...alone]).toEqual([...together]);
  });

  test('a tree is its kernels, applied one after another, on any number of rows', async () => {
    const columns = domainPoints(2, precision, 300, seed).map((column) => column.toReversed());
    const words = vocabulary(['a', 'b', 'c'], xy.functions);
    function stepwise(tree, rows) {
      const stack = [];
      for (let at = 0; at <= rootOf(tree); at++) {
        const primitive = primitiveAt(tree, at);
        if (!primitive) stack.push(outputs(subtree(tree, at), columns, rows, precision));
        else {
          const args = words.variables.slice(0, primitive.arity).map((name) => variable(words, name));
          stack.push(outputs(apply(primitive, ...args), stack.splice(-primitive.arity), rows, precision));
        }
      }
      return stack[0];
    }
    await fc.assert(
      fc.property(arbitraryTree({ vocabulary: xy }), fc.constantFrom(1, 2, 31, 33, 513), (tree, rows) => {
        expect([...outputs(tree, columns, rows, precision)]).toEqual([...stepwise(tree, rows)]);
      }),
    );
  });
});

test('arithmetic in 64 bits is the oracle, bit for bit', async () => {
  const { add, sub, mul, div, square, fmin, abs, sqrt } = primitives;
  const functions = [add, sub, mul, div, square, fmin, abs, sqrt, fusedMultiplyAdd];
  const columns = domainPoints(2, 64, 100, seed);
  const rows = columns[0].length;
  await fc.assert(
    fc.property(arbitraryTree({ vocabulary: xy, functions }), (tree) => {
      expect([...outputs(tree, columns, rows)]).toEqual([...scalarOutputs(tree, columns, rows)]);
    }),
  );
});

test.each(Object.keys(primitives))('the portable scalar %s has the bits of its kernel', (name) => {
  const { arity, kernel } = primitives[name];
  const columns = domainPoints(arity, 64, 1000, seed);
  const portable = scalarFunction(arity, kernel);
  const actual = [...columns[0].keys()].map((row) => portable(...columns.map((column) => column[row])));
  expect(actual).toEqual([...outputs(callOf(primitives[name]), columns, actual.length)]);
});

test('small whole powers are exact in 64 bits', () => {
  const xs = Float64Array.of(2, 3, 5, 10, -8);
  expect([...outputs(parse('x^3', vocabulary(['x'])), [xs], 5)]).toEqual([8, 27, 125, 1000, -512]);
});

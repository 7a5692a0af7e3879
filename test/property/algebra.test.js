import {
  edited,
  format,
  isLeaf,
  parse,
  primitives,
  printedSize,
  scalarOutputs,
  simplification,
  simplify,
  structuralHash,
  subtree,
  vocabulary,
} from 'cistron';
import { arbitraryTree, mutationLaws } from 'cistron/testing';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { columnsOf, sampledProblem } from './fixtures/sampled-problem.js';

const xyz = vocabulary(['x', 'y', 'z']);
const simple = (formula, options) => format(simplify(parse(formula, xyz), options));

test.each([
  ['x + x', '2 * x'],
  ['2 * 3 + sqrt(4)', '8'],
  ['x - x + y', 'y'],
  ['x * y / x', 'y'],
  ['x * x * x / y / y', 'x^3 / y^2'],
  ['(x^2)^3 * x^-1', 'x^5'],
  ['sqrt(x^2)', 'sqrt(x^2)'],
  ['sqrt(x)^2', 'x'],
  ['(2 * x + 2 * y) / (y + x)', '2'],
  ['x * z + y * z', 'z * (x + y)'],
  ['3 * x + 3 * y - 1', '3 * (x + y) - 1'],
  ['1 - 2 * x + x * 3 * x', '3 * x^2 - 2 * x + 1'],
  ['2 * (x + 3 * (y + 1)) - 6', '2 * x + 6 * y'],
  ['exp(x) * exp(y) / exp(x)', 'exp(y)'],
  ['exp(2 * log(x))', 'x^2'],
  ['log(exp(x) * y^3)', 'x + 3 * log(y)'],
  ['sin(-x) + cos(-y)', 'cos(y) - sin(x)'],
  ['sin(x + pi / 2)', 'cos(x)'],
  ['cos(pi - x)', '-cos(x)'],
  ['-z / (x - 1)', 'z / (1 - x)'],
  ['abs(-2 * x * y^2)', '2 * y^2 * abs(x)'],
  ['x^2 / y^2', '(x / y)^2'],
  ['fmax(y, x)', 'fmax(x, y)'],
])('%s is %s', (formula, expected) => expect(simple(formula)).toBe(expected));

test('a root splits only over variables that are known to be positive', () => {
  expect(simple('sqrt(x^2 * y)', { positive: [true] })).toBe('x * sqrt(y)');
  expect(simple('sqrt(x * y) / sqrt(x)')).toBe('sqrt(y)');
});

test('one expression in several forms gets one hash', () => {
  const forms = ['x * (y + 2 * z) / x + 1', '1 + z + y + z', '(2 * z + y) * 1 - -1', '2 * (z + 0.5) + y'];
  const options = { functions: Object.values(primitives) };
  expect(new Set(forms.map((form) => format(simplify(parse(form, xyz), options)))).size).toBe(1);
  expect(structuralHash(simplify(parse('y * x * x', xyz)))).toBe(
    structuralHash(simplify(parse('x * (y * x)', xyz))),
  );
});

const { add, sub, mul, div, pow, square, sqrt, exp, log, sin, cos, abs } = primitives;

describe.each([
  ['all functions', Object.values(primitives)],
  ['arithmetic', [add, sub, mul, div, square]],
  ['the functions that have rules', [add, mul, div, pow, square, sqrt, exp, log, sin, cos, abs]],
])('on random trees of %s', (_, functions) => {
  const xy = vocabulary(['x', 'y']);
  const columns = columnsOf(sampledProblem(24, () => 0, { range: [-3, 3] }));
  // Round numbers make terms alike, so that the rules have work to do.
  const numbers = [1, -1, 2, -2, 0.5, 3, 1, 0.7];
  const trees = fc
    .tuple(
      arbitraryTree({ vocabulary: xy, functions, limits: { maxLength: 18, maxDepth: 6 } }),
      fc.iterator(fc.nat(7), { minLength: Infinity }),
    )
    .map(([tree, draws]) =>
      edited(tree, (nodes, values) =>
        values.set(values.map((_, at) => (isLeaf(nodes[at]) ? numbers[draws.next().value] : 0))),
      ),
    );
  const holds = (check) => () =>
    fc.assert(
      fc.property(trees, (tree) => void check(tree, simplify(tree))),
      { numRuns: 500 },
    );

  test(
    'it never grows a formula',
    holds((tree, result) => expect(printedSize(result)).toBeLessThanOrEqual(printedSize(tree))),
  );

  test(
    'it is idempotent',
    holds((tree, result) => expect(format(simplify(result)), format(tree)).toBe(format(result))),
  );

  test(
    'it keeps values wherever the original is defined and steady',
    holds((tree, result) => {
      const valuesOf = (one) => scalarOutputs(one, columns, 24);
      const parts = Array.from(tree.nodes, (_, at) => valuesOf(subtree(tree, at)));
      const nudged = [1, -1].map((way) =>
        valuesOf(
          edited(tree, (_, values) =>
            values.set(values.map((value, at) => value * (1 + way * (at + 1) * 1e-13))),
          ),
        ),
      );
      for (const [row, value] of valuesOf(result).entries()) {
        const original = parts.at(-1)[row];
        const isClose = (other, share) => Math.abs(other - original) <= share * (1 + Math.abs(original));
        if (
          !parts.every((part) => Math.abs(part[row]) < 1e9) ||
          !nudged.every((near) => isClose(near[row], 1e-8))
        )
          continue;
        expect(isClose(value, 1e-6), `${format(tree)} became ${format(result)}`).toBe(true);
      }
    }),
  );
});

test.each(mutationLaws(simplification()))('as an operator, it $law', ({ property }) =>
  fc.assert(property, { numRuns: 40 }),
);

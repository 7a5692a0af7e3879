import { defineFunction, format, outputs, parse, primitives, vocabulary } from 'cistron';
import { arbitraryTree } from 'cistron/testing';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { portable } from '../../dist/encoding/portable.js';
import { enclosure, hazardsIn } from '../../dist/evaluation/intervals.js';

const words = vocabulary(
  ['x', 'y'],
  [defineFunction('ratio(a, b) = a / b'), defineFunction('opaque', (a) => a)],
);
const functions = words.functions.filter(({ name }) => name !== 'opaque');
const end = fc.integer({ min: -32, max: 32 }).map((quarters) => quarters / 4);
const range = fc.tuple(end, end).map((ends) => ends.sort((a, b) => a - b));

const SIDE = 9;
const grid = (ranges) =>
  ranges.map(([low, high], axis) =>
    Float64Array.from({ length: SIDE ** 2 }, (_, row) => {
      const step = Math.floor(row / SIDE ** axis) % SIDE;
      return low + ((high - low) * step) / (SIDE - 1);
    }),
  );

test.each([3, 12])(
  'values of trees up to length %i are enclosed, and finite if there is no hazard',
  async (maxLength) => {
    const trees = arbitraryTree({ vocabulary: words, functions, limits: { maxLength, maxDepth: 6 } });
    await fc.assert(
      fc.property(trees, fc.tuple(range, range), (tree, ranges) => {
        const { low, high } = enclosure(tree, ranges);
        const values = outputs(tree, grid(ranges), SIDE ** 2);
        const slack = (value) => 1e-9 * (1 + Math.abs(value));
        const outside = values.filter((value) => value < low - slack(value) || value > high + slack(value));
        expect([...outside], format(tree)).toEqual([]);
        if (!values.every(Number.isFinite)) expect(hazardsIn(tree, ranges)).not.toEqual([]);
      }),
      { numRuns: 600 },
    );
  },
);

test.each([
  ['1 / (1 + x^2)', [-5, 5], []],
  ['sqrt(x^2)', [-5, 5], []],
  ['x^3', [-5, -1], []],
  ['sqrt(x) + x^1.5', [0, 1], []],
  ['sqrt(log(x))', [1, 2], []],
  ['asin(sin(x))', [-9, 9], []],
  ['tan(x)', [-1.5, 1.5], []],
  ['2 * opaque(x) + 1', [0, 1], []],
  ['tan(x)', [1, 2], [{ at: 1, kind: 'pole' }]],
  ['1 / x + 1', [-1, 1], [{ at: 2, kind: 'pole' }]],
  ['x^-2', [-1, 1], [{ at: 2, kind: 'pole' }]],
  ['ratio(1, x)', [-1, 1], [{ at: 2, kind: 'pole' }]],
  ['log(x)', [0, 1], [{ at: 1, kind: 'pole' }]],
  ['exp(x)', [0, 1000], [{ at: 1, kind: 'pole' }]],
  ['log(x)', [-1, 1], [{ at: 1, kind: 'undefined' }]],
  ['x^0.5', [-1, 1], [{ at: 2, kind: 'undefined' }]],
])('the hazards of %s on %j', (text, x, hazards) => {
  expect(enclosure(parse(text, words), [x]).hazards).toEqual(hazards);
  expect(hazardsIn(parse(text, words), [x])).toEqual(hazards);
});

test.each(['1 / (x^2 - x + 1)', 'sqrt(x * x)', 'log(exp(x) - x)'])('cutting the box clears %s', (text) => {
  expect(enclosure(parse(text, words), [[-2, 3]]).hazards).toHaveLength(1);
  expect(hazardsIn(parse(text, words), [[-2, 3]])).toEqual([]);
});

test.each(Object.values(primitives))('the interpreter gives the bits of the kernel of $name', (primitive) => {
  const numbers = [
    0,
    -0,
    0.5,
    -0.5,
    1,
    -1,
    2.5,
    -3,
    90,
    1e-310,
    1e9,
    -1e300,
    Infinity,
    -Infinity,
    Number.NaN,
  ];
  const pairs = numbers.flatMap((x) => numbers.map((y) => [x, y]));
  const tree = parse(`${primitive.name}(${words.variables.slice(0, primitive.arity)})`, words);
  const columns = [0, 1].map((axis) => Float64Array.from(pairs, (pair) => pair[axis]));
  expect(pairs.map((pair) => portable(primitive)(...pair))).toEqual([
    ...outputs(tree, columns, pairs.length),
  ]);
});

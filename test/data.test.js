import { from, table } from 'arquero';
import { describe, expect, test } from 'vitest';
import { parseCsv } from '../dist/data/files/parse-csv.js';
import { problem, split } from '../dist/data/split.js';

const plain = ({ inputs, target }) => [...inputs, target].map(({ name, values }) => [name, [...values]]);
const counting = (rows) => Array.from({ length: rows }, (_, row) => row);
const ten = { x: counting(10), y: counting(10) };

describe('tables', () => {
  const rows = [
    { x: 1, y: 2 },
    { y: 4.5, x: -3 },
  ];

  test.each([
    ['rows', rows],
    ['columns', { x: Int8Array.of(1, -3), y: ['2', ' 45e-1 '] }],
    ['arquero', from(rows)],
    ['CSV', parseCsv('\ufeffx, y\r\n1,"2"\r\n\r\n-3,4.5')],
  ])('%s give the same problem', (_, given) => {
    expect(plain(problem(given))).toEqual([
      ['x', [1, -3]],
      ['y', [2, 4.5]],
    ]);
  });

  test("an arquero table's filter and order hold", () => {
    const view = table({ x: [3, 9, 1], y: [30, 90, 10] })
      .filter('d.x < 5')
      .orderby('x');
    expect([...problem(view).target.values]).toEqual([10, 30]);
  });

  test.each(['', ' ', 'NA', 'NaN', 'null', '#N/A', '?', null, undefined, Number.NaN])(
    'a row with %j is left out and counted',
    (cell) => {
      const { train, leftOut } = split({ x: [1, cell, 3], y: [4, 5, 6] });
      expect([[...train.target.values], leftOut]).toEqual([[4, 6], 1]);
    },
  );

  test.each(['0x10', '12 kg', '1e999', '10²', new Date(0)])(
    '%j is refused, unless its column is unused',
    (cell) => {
      const columns = { a: [1, cell, 3], x: [1, 2, 3], y: [3, 4, 5] };
      expect(() => problem(columns)).toThrow(/^Row 1 of the table, column "a": .* is not a number/);
      expect(problem(columns, { exclude: ['a'] }).rows).toBe(3);
    },
  );

  test('names of built-in properties are ordinary names', () => {
    const records = JSON.parse('[{"__proto__":1,"constructor":2,"y":3},{"y":4}]');
    for (const given of [records, parseCsv('__proto__,constructor,y\n1,2,3\n,,4\n')]) {
      expect(plain(problem(given))).toEqual([
        ['__proto__', [1]],
        ['constructor', [2]],
        ['y', [3]],
      ]);
    }
  });
});

describe('splits', () => {
  const targets = ({ train, test }) => [train, test].map(({ target }) => [...target.values]);

  test('training rows default to those outside the test range', () => {
    expect(targets(split(ten, { test: '2:8' }))).toEqual([
      [0, 1, 8, 9],
      [2, 3, 4, 5, 6, 7],
    ]);
  });

  test('a test table is matched by name', () => {
    expect(targets(split(ten, { train: [0, 2], testTable: { y: [7], x: [1] } }))).toEqual([[0, 1], [7]]);
  });

  test('a fraction divides the rows by the seed', () => {
    const drawn = (seed) => targets(split(ten, { testFraction: 0.3, seed }));
    expect(drawn(1)[1]).toHaveLength(3);
    expect(drawn(1).flat().sort()).toEqual(ten.y);
    expect(drawn(1)).toEqual(drawn(1));
    expect(drawn(1)).not.toEqual(drawn(2));
  });

  test.each([
    [{ target: 'yy' }, 'No column "yy" in the table. Did you mean "y"?'],
    [{ inputs: ['x', 'y'] }, '"y" is the target'],
    [{ exclude: ['x'] }, 'No column of the table is left'],
    [{ train: '0:11' }, 'runs past the 10 rows'],
    [{ train: [4, 4] }, '"train" must be a range of rows'],
    [{ test: '0:10' }, 'none to train on'],
    [{ test: '0:2', testFraction: 0.5 }, 'one way only'],
    [{ inputs: 'x' }, 'In the options, "inputs" must be a list of names, not "x".'],
    [{ traget: 'y' }, 'In the options, "traget" is unknown. Did you mean "target"?'],
    [null, 'The options must be an object, not null.'],
  ])('%j is refused', (options, message) => {
    expect(() => split(ten, options)).toThrow(message);
  });
});

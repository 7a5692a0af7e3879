// biome-ignore-all lint/suspicious/noFocusedTests: `fit` is our function, not a focused `it`.
import {
  constant,
  crossValidate,
  fit,
  Model,
  parseCsv,
  problem,
  Random,
  refit,
  split,
  vocabulary,
} from 'cistron';
import { describe, expect, test } from 'vitest';

const rowsOf = (count, make, random = new Random(1)) =>
  Array.from({ length: count }, (_, row) => make(row, random));
const targets = ({ target }) => [...target.values];
const QUICK = { threads: 1, generations: 12 };

describe('kinds of column', () => {
  const colours = ['red', 'green', 'blue'];
  const table = rowsOf(60, (row, random) => {
    const [x, colour, on] = [random.uniform(), colours[row % 3], row % 4 === 0];
    return {
      ...{ id: row, code: `A${row}`, day: `2024-01-${1 + (row % 28)}`, site: 7, rare: row < 5 ? row : null },
      ...{ x, colour, on: on ? 'TRUE' : 'false', y: 2 * x + 5 * (colour === 'red') + 3 * on },
    };
  });

  test('those of no use are left out, each with a note', () => {
    const { data, notes } = split(table);
    expect(data.inputs).toEqual(['x', 'colour=blue', 'colour=green', 'colour=red', 'on']);
    expect(data.columnsLeftOut.map(({ name }) => name)).toEqual(['id', 'code', 'day', 'site', 'rare']);
    expect(notes[2]).toBe('Left out the column "day", because it holds dates.');
    expect(split(table, { inputs: ['ID', 'rare'] }).data.inputs).toEqual(['id', 'rare']);
  });

  test('a saved model rebuilds levels and booleans, and has no value for a new level', async () => {
    const { formula, model } = await fit(table, QUICK);
    expect(formula).toContain('5 * `colour=red`');
    const loaded = Model.fromJSON(JSON.parse(JSON.stringify(model)));
    expect(loaded.inputs).toEqual(['x', 'colour', 'on']);
    const fresh = parseCsv('X,colour,on\n1, red ,true\n1,blue,0\n1,pink,true\n1,,true\n');
    expect([...loaded.predict(fresh)]).toEqual([10, 2, Number.NaN, Number.NaN]);
    expect(loaded.predict({ x: 0, colour: 'red', on: false })).toBe(5);
    expect(loaded.score(table).r2).toBe(1);
  });

  test('`refit` takes a level by its name', async () => {
    const { parameters } = await refit(table, { formula: 'a * x + b * `colour=red` + k * on' });
    expect(parameters.map(({ value }) => +value.toFixed(6))).toEqual([2, 5, 3]);
  });

  test('status words are missing, and a stray word is reported with its line', () => {
    const { train, leftOut, notes } = split(
      parseCsv('x,y\n1,1\nBad,2\nI/O Timeout,3\nBad,4\n5,oops\n6,6\n7,7\n8,8\n'),
    );
    expect([targets(train), leftOut]).toEqual([[1, 6, 7, 8], 4]);
    expect(notes).toContain(
      'Line 6 of the CSV text, column "y": "oops" is no number, and counts as missing.',
    );
  });

  test('a sparse target stays the target', () => {
    const sparse = rowsOf(40, (row) => ({ x: row, z: row * row, y: row % 10 ? 'Bad' : row }));
    expect(targets(problem(sparse))).toEqual([0, 10, 20, 30]);
  });

  test('a text target is refused', () => {
    expect(() => split(table, { target: 'colour' })).toThrow('must hold numbers');
  });

  test('T does not stand in for t', async () => {
    const { model } = await refit({ t: [1, 2, 3], T: [2, 1, 5], y: [3, 3, 8] }, { formula: 'k * t + T' });
    expect(() => model.predict({ T: [1] })).toThrow('No column "t"');
  });
});

test.each([
  [60, 0.02],
  [40, 0.2],
])('with %d inputs and %f missing, the formula keeps every row that has its own', async (width, share) => {
  const table = rowsOf(1500, (_, random) => {
    const x = Array.from({ length: width }, () => 1 + random.uniform());
    const cells = x.map((value, at) => [`x${at}`, random.chance(share) ? null : value]);
    return { ...Object.fromEntries(cells), y: 3 * x[4] + 2 * x[9] };
  });
  const { formula, train, test: held, leftOut, model } = await fit(table, { ...QUICK, test: '1000:1500' });
  const complete = table.map(({ x4, x9 }) => x4 !== null && x9 !== null);
  expect(formula).toBe('3 * x4 + 2 * x9');
  expect(train.rows).toBe(complete.slice(0, 1000).filter(Boolean).length);
  expect(train.rows + held.rows + leftOut).toBe(1500);
  expect(held).toEqual(model.score(table.slice(1000)));
});

describe('time', () => {
  test.each([
    [[3, 1, 2, 0]],
    [['2024-03-01', '2023-12-31T23:00:00Z', '2024-01-01 02:00+02:00', '2023/1/5']],
    [['1/3/2024', '31/12/2023', '2/1/2024', '5/1/23']],
    [['3/1/2024', '12/31/2023 12:30 AM', '12/31/2023 1:00 PM', '1/5/2023']],
    [['1 Mar 2024', '31.12.2023', 'Jan 2, 2024', '05-Jan-23']],
    [[3e9, 1e9, 2e9, 0].map((milliseconds) => new Date(milliseconds))],
  ])('%j orders the rows, and the test takes the latest', (t) => {
    const { train, test: held } = split(
      { t, x: [1, 2, 3, 4], y: [3, 1, 2, 0] },
      { time: 't', testFraction: 0.25 },
    );
    expect([targets(train), targets(held)]).toEqual([[0, 1, 2], [3]]);
  });

  test('day and month are never guessed', () => {
    const table = { t: ['01/02/2024', '02/01/2024'], x: [1, 2], y: [1, 2] };
    expect(() => problem(table, { time: 't' })).toThrow('"dateOrder" must say dmy or mdy');
    expect(targets(problem(table, { time: 't', dateOrder: 'dmy' }))).toEqual([2, 1]);
  });
});

describe('validation', () => {
  const table = rowsOf(60, (row) => ({ t: -row, batch: `b${row % 12}`, y: row }));
  async function trainingSets(options) {
    const sets = [];
    await crossValidate(problem(table, options), { folds: 3 }, async (train) => {
      sets.push(targets(train));
      return constant(vocabulary([]), 0);
    });
    return sets;
  }

  test('learns only from earlier rows', async () => {
    const sets = await trainingSets({ time: 't' });
    expect(sets.map((rows) => Math.min(...rows))).toEqual([45, 30, 15]);
  });

  test('keeps groups whole', async () => {
    const { train, test: held } = split(table, { group: 'batch', testFraction: 0.25 });
    for (const rows of [targets(train), targets(held), ...(await trainingSets({ group: 'batch' }))])
      expect(rows).toHaveLength(5 * new Set(rows.map((row) => row % 12)).size);
    expect(held.rows).toBe(15);
    expect(() => split(table, { group: 'batch', test: '50:60' })).toThrow('has rows in the test range too');
  });
});

test('times of day that pass midnight, and a value that is only bounded, are refused', () => {
  expect(() => split({ t: ['23:00', '23:30', '00:00'], x: [1, 2, 4], y: [1, 2, 3] }, { time: 't' })).toThrow(
    '"00:00" may be on the next day',
  );
  expect(() => split({ x: [1, 2, 3, 4], y: [10, 20, 30, 'over 50'] })).toThrow('"over 50" is not a number');
});

// biome-ignore-all lint/suspicious/noFocusedTests: `fit` is our function, not a focused `it`.
import { fit, isTunable, Model, Random } from 'cistron';
import { evaluate } from 'mathjs';
import { describe, expect, test } from 'vitest';

/** Rows with inputs uniform in their ranges, and the target y. */
function sampled(count, ranges, law, seed = 1) {
  const random = new Random(seed);
  return Array.from({ length: count }, () => {
    const row = Object.fromEntries(
      Object.entries(ranges).map(([name, [low, high]]) => [name, low + (high - low) * random.uniform()]),
    );
    return { ...row, y: law(row, () => random.normal()) };
  });
}

const quickly = (rows, options) => fit(rows, { target: 'y', threads: 1, evaluations: 8000, ...options });
const ab = { a: [0, 10], b: [0, 10] };

test.each([
  ['3 * x^2 - 2 * x + 1', { x: [0, 10] }, ({ x }) => 3 * x * x - 2 * x + 1],
  ['5 * a + 0.2 * b', ab, ({ a, b }) => 5 * a + b / 5],
  ['5.003 * a + 0.2 * b', ab, ({ a, b }) => 5.003 * a + b / 5],
  ['5.003 * a + 0.2 * b', ab, ({ a, b }, noise) => 5.003 * a + b / 5 + 1e-5 * noise()],
  ['2 * pi * sqrt(l / g)', { l: [0.1, 2], g: [1, 25] }, ({ l, g }) => 2 * Math.PI * Math.sqrt(l / g)],
  ['a * b / 3', ab, ({ a, b }, noise) => (a * b) / 3 + 0.01 * noise()],
  [
    '6.674e-11 * m * n / r^2',
    { m: [1e22, 1e30], n: [1e22, 1e30], r: [1e8, 1e11] },
    ({ m, n, r }) => (6.674e-11 * m * n) / r / r,
  ],
  ['6.626e-34 * f', { f: [1e14, 1e15] }, ({ f }) => 6.626e-34 * f],
  ['t - 1700000000', { t: [1.7e9, 1.7e9 + 600] }, ({ t }) => t - 1.7e9],
])('prints %s', async (expected, ranges, law) => {
  const { formula } = await quickly(sampled(60, ranges, law));
  expect(formula.replace(/(\.\d{3})0+\d\b/, '$1')).toBe(expected);
});

test('prints just a linear law, with few digits, from 50 noisy rows and irrelevant columns', async () => {
  const ranges = { ...ab, c: [0, 1], d: [-1, 1], e: [0, 100], f: [1, 2] };
  const number = String.raw`\d\.?\d{0,2}`;
  const law = new RegExp(`^${number} \\* a - ${number} \\* b \\+ ${number}$`);
  let hits = 0;
  for (let seed = 1; seed <= 10; seed++) {
    const rows = sampled(50, ranges, ({ a, b }, noise) => 2.3 * a - 1.7 * b + 4.1 + noise(), seed);
    hits += Number(law.test((await quickly(rows, { seed })).formula));
  }
  expect(hits).toBeGreaterThanOrEqual(9);
});

test('finds no law in ten rows of noise, unless told to take the best on training', async () => {
  const rows = sampled(10, ab, (_, noise) => noise());
  expect((await quickly(rows)).size).toBe(1);
  for (const choose of ['best', 'aic', 'bic'])
    expect((await quickly(rows, { choose })).train.r2).toBeGreaterThan(choose === 'best' ? -1e-3 : -0.05);
});

test('every member of the front has its listed scores, none is dominated, and the saved model keeps them', async () => {
  const rows = sampled(80, ab, ({ a, b }, noise) => Math.sin(a) * b + a + 0.3 * noise());
  const { front, formula, model } = await quickly(rows);
  expect(front.map((member) => member.formula)).toContain(formula);
  for (const [at, member] of front.entries()) {
    const squares = rows.map((row) => (row.y - evaluate(member.formula, { ...row })) ** 2);
    expect(Math.sqrt(squares.reduce((sum, one) => sum + one) / 80)).toBeCloseTo(member.train.rmse, 9);
    if (at > 0)
      expect([member.size > front[at - 1].size, member.train.r2 > front[at - 1].train.r2]).toEqual([
        true,
        true,
      ]);
  }
  const loaded = Model.fromJSON(JSON.parse(JSON.stringify(model)));
  expect(loaded.front.map((member) => member.formula)).toEqual(front.map((member) => member.formula));
});

describe('a gap in the data', () => {
  const around = (law) =>
    sampled(200, { x: [-3, 3] }, ({ x }, noise) => law(x) + 0.01 * noise()).filter(
      ({ x }) => Math.abs(x) > 0.5,
    );

  test('gets no pole that the data does not demand', async () => {
    const { model, notes } = await quickly(around((x) => 1 / (1 + x * x)));
    const inGap = model.predict({ x: Array.from({ length: 101 }, (_, at) => at / 100 - 0.5) });
    expect([notes, inGap.every((value) => value > 0.5 && value < 1.5)]).toEqual([[], true]);
  });

  test('keeps one that it does, and says where', async () => {
    const { formula, notes } = await quickly(around((x) => 1 / x));
    expect([formula, notes]).toEqual(['1 / x', ["Within the inputs' ranges, 1 / x may have a pole."]]);
  });
});

test.each([1, 3, 7, 12])('keeps to a printed size of %i', async (maxSize) => {
  const { front, size, train } = await quickly(
    sampled(80, ab, ({ a, b }) => 1.3 * a * a + b * Math.sin(a) + 7),
    { maxSize },
  );
  expect(Math.max(size, ...front.map((member) => member.size))).toBeLessThanOrEqual(maxSize);
  expect(train.r2).toBeGreaterThan(maxSize > 1 ? 0.8 : -0.01);
});

test('is never worse than its tuned start, and names an unknown column in it', async () => {
  const rows = sampled(200, { t: [0, 10] }, ({ t }) => 2.5 * Math.exp(-0.3 * t) * Math.cos(4 * t));
  expect(
    (await quickly(rows, { start: '2*exp(-0.25*t)*cos(3.9*t)', evaluations: 1 })).train.rmse,
  ).toBeLessThan(1e-9);
  await expect(quickly(rows, { start: '2 * time' })).rejects.toThrow('"time"');
});

test('rows of weight 0 count nowhere, and senseless weights are refused', async () => {
  const rows = sampled(60, ab, ({ a }, noise) => 2.5 * a + noise()).map((row) => ({ ...row, w: 1 }));
  const shifted = rows.map((row) => ({ ...row, y: row.y + 40, w: 0 }));
  const [clean, mixed] = await Promise.all(
    [rows, [...shifted, ...rows]].map((table) => quickly(table, { weights: 'w' })),
  );
  expect([mixed.formula, mixed.train]).toEqual([clean.formula, clean.train]);
  await expect(quickly(shifted, { weights: 'w' })).rejects.toThrow('All weights');
  await expect(quickly([...rows, { ...rows[0], w: -1 }], { weights: 'w' })).rejects.toThrow('negative');
});

test('error bars decide what is signal', async () => {
  const rows = sampled(60, ab, ({ a, b }, noise) => 7.3 * a + 0.05 * b + 0.01 * noise());
  const [tight, loose] = await Promise.all(
    [0.01, 5].map((s) =>
      quickly(
        rows.map((row) => ({ ...row, s })),
        { sigma: 's' },
      ),
    ),
  );
  expect([tight.model.inputs, loose.model.inputs]).toEqual([['a', 'b'], ['a']]);
  expect(tight.train.chi2PerDof).toBeCloseTo(1, 0);
});

test('constants stay tuned for the chosen loss', async () => {
  const ranges = { a: [1, 3], b: [1, 3], c: [1, 3] };
  const rows = sampled(
    200,
    ranges,
    ({ a, b, c }, noise) => ((13 * a ** 1.5 * b) / c ** 1.75) * (1 + 0.4 * noise()),
  );
  const { model, train } = await quickly(rows, { loss: 'mae' });
  const random = new Random(1);
  let best = { values: model.tree.values, mae: train.mae };
  for (let probe = 0; probe < 400; probe++) {
    const values = best.values.map((value, at) =>
      isTunable(model.tree.nodes[at]) ? value * (1 + 0.003 * random.normal()) : value,
    );
    const { mae } = new Model({ ...model.tree, values }, 'y').score(rows);
    if (mae !== null && mae < best.mae) best = { values, mae };
  }
  expect(best.mae / train.mae).toBeGreaterThan(0.999);
});

test('folds put linear regression beside the search', async () => {
  const { crossValidation } = await quickly(
    sampled(60, ab, ({ a, b }) => a * b),
    { folds: 3 },
  );
  expect(crossValidation).toMatchObject({
    folds: 3,
    r2: expect.closeTo(1, 9),
    linear: { r2: expect.closeTo(0.85, 0.5) },
  });
});

test('a large table is searched on a sample, and finished on all its rows', async () => {
  const { formula, train } = await quickly(
    sampled(60_000, ab, ({ a, b }, noise) => 2.004 * a * b + noise()),
    { evaluations: 600 },
  );
  expect([formula, train.rows]).toEqual([expect.stringMatching(/^2\.00[34]\d* \* a \* b$/), 60_000]);
});

test('a snapped slope still widens the intervals far from the data', async () => {
  const { formula, model } = await quickly(sampled(30, { x: [0, 10] }, ({ x }, noise) => x + 0.05 * noise()));
  expect([formula, model.constants().length]).toEqual(['x', 1]);
});

test('a start above the size limit is refused', () =>
  expect(
    quickly(
      sampled(9, ab, ({ a }) => a),
      { start: 'a * b + 1', maxSize: 3 },
    ),
  ).rejects.toThrow('size 5'));

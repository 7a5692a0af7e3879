import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError, Model, Random, refit } from 'cistron';
import { describe, expect, onTestFinished, test } from 'vitest';

function sampled(law, [from, to], rows, noise = 0, seed = 1) {
  const random = new Random(seed);
  const x = Array.from({ length: rows }, (_, row) => from + ((to - from) * row) / (rows - 1));
  return { x, y: x.map((value) => law(value) + noise * random.normal()) };
}
const estimates = async (table, formula, options) => (await refit(table, { formula, ...options })).parameters;
const line = sampled((x) => 2 * x + 1, [0, 5], 12, 0.3);
const logs = sampled((x) => Math.log(x + 1.4) + Math.log(x * x + 1.3), [0, 2], 20);

describe('recovers', () => {
  test.each([
    ['log(x + c0) + log(x^2 + c1)', logs, { c0: -5, c1: -5 }, [1.4, 1.3]],
    ['log(x + c0) + log(x^2 + c1)', logs, { c0: 1000, c1: 1e-6 }, [1.4, 1.3]],
    ['log(x + 0) + log(x^2 + 0)', logs, {}, [1.4, 1.3]],
    ['G * 6e24 / x^2', sampled((x) => (6.674e-11 * 6e24) / x ** 2, [6e6, 4e7], 20), {}, [6.674e-11]],
    ['A * exp(-E / x)', sampled((x) => 3e7 * Math.exp(-5000 / x), [280, 400], 20), {}, [3e7, 5000]],
    ['a * sin(w * x)', sampled((x) => 2 * Math.sin(17.3 * x), [0, 10], 200), {}, [2, 17.3]],
    ['k * x + sqrt(k)', sampled((x) => 9 * x + 3, [0, 1], 2000), {}, [9]],
    [
      '2 * x^3 + x^(1/3) + x^1.2',
      sampled((x) => 5 * x ** 3 + x ** (1 / 3) + x ** 1.5, [1, 3], 9),
      {},
      [5, 1.5],
    ],
  ])('%s', async (formula, table, params, truth) => {
    const found = await estimates(table, formula, { params });
    expect(found.map(({ value }, at) => value / truth[at])).toEqual(truth.map(() => expect.closeTo(1, 8)));
  });
});

describe('standard errors', () => {
  const spread = line.x.reduce((sum, x) => sum + (x - 2.5) ** 2, 0);

  test("are the textbook's for a line, with the noise estimated or known", async () => {
    const { parameters, train } = await refit(line, { formula: 'a * x + b' });
    expect(parameters[0].standardError).toBeCloseTo(train.rmse * Math.sqrt(12 / 10 / spread), 9);
    const [known] = await estimates({ ...line, s: line.x.map(() => 4) }, 'a * x + b', { sigma: 's' });
    expect(known.standardError).toBeCloseTo(4 / Math.sqrt(spread), 9);
  });

  test('are kept for the identifiable beside those that are not', async () => {
    const [, plain] = await estimates(line, 'a * x + c');
    const found = await estimates(line, 'a * b * x + c');
    expect(found.map(({ identifiable }) => identifiable)).toEqual([false, false, true]);
    expect(found[2].standardError).toBeCloseTo(plain.standardError, 7);
  });

  test('are absent at a bound, and with no rows to spare', async () => {
    const [a, b] = await estimates(line, 'a * x + b', { params: { a: { max: 1.5 } } });
    expect(a).toMatchObject({ value: 1.5, atBound: 'max', standardError: null });
    expect(b.value).toBeCloseTo(line.y.reduce((sum, y) => sum + y) / 12 - 1.5 * 2.5, 7);
    expect((await estimates(line, 'a * x + b', { train: '0:2' }))[0].standardError).toBeNull();
  });

  test('follow a robust loss past an outlier', async () => {
    const { x, y } = sampled((x) => 2 * x, [0, 5], 100, 0.1);
    const [{ value, standardError }] = await estimates({ x, y: y.with(90, 1000) }, 'a * x', { loss: 'mae' });
    expect(value).toBeCloseTo(2, 1);
    expect(standardError).toBeGreaterThan(0.002);
    expect(standardError).toBeLessThan(0.009);
  });
});

test.each([
  ['a * Temp', {}, /No column "Temp".*Did you mean "temp"/],
  ['a * tmep + x1', {}, /Did you mean "temp"/],
  ['x1 + x2', {}, /No column "x2"/],
  ['e^x1', {}, /write exp/],
  ['a * q', {}, /reads no column/],
  ['a * y', {}, /is the target/],
  ['x1^2', {}, /nothing to fit/],
  ['a * x1', { exclude: ['x1'] }, /not among the inputs/],
  ['a * x1', { params: { b: 1 } }, /no parameter "b"/],
  ['a * x1', { params: { temp: 1 } }, /is a column/],
  ['a * x1', { params: { a: { start: 2, max: 1 } } }, /outside its bounds/],
  ['a * x1', { params: { a: { min: Infinity } } }, /no finite value/],
  ['a * x1', { params: { a: { mim: 1 } } }, /Did you mean "min"/],
  ['log(a - x1)', { params: { a: { max: 0 } } }, /defined on every training row/],
])('refuses %s with %j', async (formula, options, message) => {
  const attempt = refit({ temp: [1, 2, 3], x1: [3, 1, 2], y: [1, 2, 4] }, { formula, ...options });
  await expect(attempt).rejects.toThrow(InputError);
  await expect(attempt).rejects.toThrow(message);
});

test('the command prints the parameters and saves the model', () => {
  const folder = mkdtempSync(join(tmpdir(), 'cistron-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [data, out] = [join(folder, 'data.csv'), join(folder, 'model.json')];
  writeFileSync(data, 'note,x,y\none,1,3\ntwo,2,5\nsix,3,7\n');
  const words = [
    'refit',
    data,
    '--formula',
    'a * x + X',
    '--param',
    'X=1',
    '--param',
    'a=:0:5',
    '--out',
    out,
  ];
  const { stdout } = spawnSync(process.execPath, ['dist/cli/bundle/main.js', ...words, '--json'], {
    encoding: 'utf8',
  });
  const { formula, parameters } = JSON.parse(stdout);
  expect(parameters).toMatchObject([
    { name: 'a', value: expect.closeTo(2, 9) },
    { name: 'X', value: expect.closeTo(1, 9) },
  ]);
  expect(Model.fromJSON(JSON.parse(readFileSync(out, 'utf8'))).formula).toBe(formula);
});

test('the slope of a timestamp is that of the same times from 0', async () => {
  const y = Array.from({ length: 30 }, (_, at) => at / 2 + Math.sin(at * at));
  const slopeAt = async (start) =>
    (await refit({ t: y.map((_, at) => start + at), y }, { formula: 'a * t + b' })).parameters[0].value;
  expect(await slopeAt(1.7e9)).toBeCloseTo(await slopeAt(0), 5);
});

test('error bars that the fit rejects give way to the residuals', async () => {
  const table = { x: [1, 2, 3, 4, 5, 6], e: Array(6).fill(0.001), y: [2, 5, 5, 9, 9, 13] };
  const [plain, barred] = await Promise.all(
    [{}, { sigma: 'e' }].map((options) => refit(table, { formula: 'a * x + b', ...options })),
  );
  expect(barred.parameters[0].standardError).toBeCloseTo(plain.parameters[0].standardError, 6);
  expect(barred.model.constants()[0].standardError).toBeCloseTo(plain.model.constants()[0].standardError, 6);
});

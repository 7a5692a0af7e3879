import { crossValidate, parse, problem, Random, vocabulary } from 'cistron';
import { expect, test } from 'vitest';
import { linearRegression } from '../dist/model/linear-regression.js';

const always = (formula) => async () => parse(formula, vocabulary(['x']));
const x = [1, 2, 3, 4, 5, 6, 7];
const squares = problem({ x, y: x.map((value) => value * value) });

test('holds out each row once, in folds that follow the seed', async () => {
  async function heldOut(seed) {
    const folds = [];
    const { r2, linear } = await crossValidate(squares, { folds: 3, seed }, (train, fold) => {
      folds[fold] = x.filter((value) => !train.inputs[0].values.includes(value));
      return always('x^2')();
    });
    expect(r2).toBe(1);
    expect(linear.r2).toBeLessThan(0.96);
    return folds;
  }
  const folds = await heldOut(1);
  expect(folds.map(({ length }) => length)).toEqual([2, 3, 2]);
  expect(folds.flat().sort()).toEqual(x);
  expect(await heldOut(1)).toEqual(folds);
  expect(await heldOut(2)).not.toEqual(folds);
});

test('pools the errors by weight', async () => {
  const weighted = problem({ x: [0, 1, 2], y: [0, 0, 2], w: [1, 2, 5] }, { weights: 'w' });
  const { rmse, linear } = await crossValidate(weighted, { folds: 3 }, always('x'));
  expect(rmse).toBeCloseTo(Math.sqrt(2 / 8), 12);
  expect(linear.rmse).toBeCloseTo(Math.sqrt((4 + 2 + 5 * 4) / 8), 12);
});

test('gives no score to a formula that fails on a row, and refuses more folds than rows', async () => {
  expect(await crossValidate(squares, {}, always('1 / (x - 3)'))).toMatchObject({ r2: null, rmse: null });
  await expect(crossValidate(squares, { folds: 8 }, always('x'))).rejects.toThrow(/training rows, 7, not 8/);
});

test.each([40, 6])('linear regression leaves no slope in its residuals on %d awkward rows', (rows) => {
  const random = new Random(1);
  const draw = (value) => Array.from({ length: rows }, (_, row) => value(row));
  const a = draw(() => random.normal());
  const powers = Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`p${n}`, draw((row) => (row + 9) ** n)]));
  const scaled = { tiny: a.map((value) => value * 1e-200), huge: draw(() => 1e200 * random.normal()) };
  const [w, y] = [draw(() => 1 + random.below(4)), draw(() => random.normal())];
  const train = problem({ a, ...powers, ...scaled, flat: draw(() => 0.1), w, y }, { weights: 'w' });
  const residuals = linearRegression(train)(train).map((value, row) => w[row] * (value - y[row]));
  for (const { values } of train.inputs) {
    const largest = Math.max(...values.map(Math.abs));
    expect(residuals.reduce((sum, value, row) => sum + (value * values[row]) / largest, 0)).toBeCloseTo(0, 7);
  }
});

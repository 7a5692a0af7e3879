// The reference values come from SciPy 1.17. Kriging's are its textbook equations solved there, with each repeat as a row of its own.
import {
  anova,
  holm,
  krigingAt,
  linearModel,
  medianOf,
  rankSumTest,
  shareOf,
  signedRankTest,
  stepwise,
} from 'cistron/tuning';
import { expect, test } from 'vitest';

const near = (values) =>
  values.map((value) => (Array.isArray(value) ? near(value) : expect.closeTo(value, 6)));
const counting = (length, value) => Array.from({ length }, (_, at) => value(at));

const [a, b] = [
  [1.83, 0.5, 1.62, 2.48, 1.68, 1.88, 1.55, 3.06, 1.3, 2.25],
  [0.878, 0.647, 0.598, 2.05, 1.06, 1.29, 1.06, 3.14, 1.29, 2.25],
];

test('the signed-rank test, exact and approximate', () => {
  const many = signedRankTest(
    counting(70, (at) => (at * 7) % 11),
    counting(70, (at) => (at * 5) % 9),
  );
  expect([signedRankTest(a, b), many, signedRankTest(a, a)]).toEqual(near([0.0390625, 0.0456535416, 1]));
});

test('the rank-sum test, its effect size, and the correction', () => {
  expect(Object.values(rankSumTest(a, b))).toEqual(near([0.1731318428, 0.685]));
  expect(holm([0.04, 0.01, 0.03, 0.5])).toEqual(near([0.09, 0.04, 0.09, 0.5]));
});

test('intervals of a share and of a median', () => {
  expect(Object.values(shareOf(7, 20)).slice(1)).toEqual(near([0.1539092048, 0.5921885345]));
  expect(Object.values(medianOf(counting(20, (at) => at + 1))).slice(1)).toEqual([6.0, 15.0]);
  expect(medianOf([1, 2, 3])).toEqual({ value: 2, low: -Infinity, high: Infinity });
});

const data = {
  factors: [{ name: 'x' }, { name: 'kind', levels: 3 }],
  points: counting(12, (at) => [((at * 7) % 12) / 11, at % 3]),
  values: [3.1, 4.9, 2.2, 6.3, 3.0, 7.4, 4.4, 2.6, 5.9, 3.3, 6.1, 4.0],
};

test('regression with dummies and an interaction, and its ANOVA', () => {
  const terms = [[0], [1], [0, 1]];
  expect(linearModel(data, terms).coefficients).toEqual(
    near([2.67, 3.9233333333, -0.7933333333, -1.5866666667, 0.6233333333, 2.4933333333]),
  );
  expect(
    anova(data, terms)
      .slice(0, -1)
      .map(({ sumOfSquares, f, p }) => [sumOfSquares, f, p]),
  ).toEqual(
    near([
      [28.0202097902, 144.9321196045, 1.99316e-5],
      [0.6541235431, 1.6916988184, 0.2614408153],
      [1.2523333333, 3.2387931034, 0.1111890485],
    ]),
  );
});

test('stepwise selection finds an interaction, and drops an idle factor', () => {
  const points = counting(32, (at) => [at & 1, (at >> 1) & 1, (at >> 2) & 1]);
  const values = points.map(([x, , z], at) => 3 * x * z + (at & 8 ? 0.1 : -0.1));
  expect(stepwise({ factors: [...'xyz'].map((name) => ({ name })), points, values }).terms).toEqual([
    [0],
    [2],
    [0, 2],
  ]);
});

test('Kriging with noise and repeats', () => {
  const repeated = {
    ...data,
    points: [...data.points, ...data.points.slice(0, 3)],
    values: [...data.values, ...data.values.slice(0, 3).map((value) => value + 0.4)],
  };
  const { predict, uncertainty } = krigingAt(repeated, { thetas: [2, 0.5], nugget: 0.1 });
  expect([predict([0.3, 1]), uncertainty([0.3, 1])]).toEqual(near([3.0513276824, 0.2565203692]));
});

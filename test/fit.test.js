// biome-ignore-all lint/suspicious/noFocusedTests: `fit` is our function, not a focused `it`.
import {
  fit,
  fitStream,
  InputError,
  Model,
  parse,
  Random,
  regress,
  select,
  split,
  tournament,
  vocabulary,
} from 'cistron';
import { evaluate } from 'mathjs/number';
import { lastValueFrom, pipe, tap, toArray } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { gp } from '../dist/algorithms/gp.js';
import { fitted } from '../dist/model/front.js';

function sample(count, law) {
  const random = new Random(7);
  return Array.from({ length: count }, () => {
    const [a, b] = [0.5 + 3 * random.uniform(), 0.5 + 3 * random.uniform()];
    return { a, b, y: law(a, b, random) };
  });
}

const noisy = sample(80, (a, b, random) => a * Math.log(b) + 0.2 * random.normal());
const quick = { generations: 8, threads: 1 };
const modelOf = (formula) => new Model(parse(formula, vocabulary(['a', 'b'])), 'y');

function independentR2(formula, rows) {
  const sum = (term) => rows.reduce((total, row) => total + term(row), 0);
  const mean = sum(({ y }) => y) / rows.length;
  return 1 - sum((row) => (row.y - evaluate(formula, { ...row })) ** 2) / sum(({ y }) => (y - mean) ** 2);
}

describe('fit', () => {
  test('every reported score is that of the printed formula, and no member is dominated', async () => {
    const result = await fit(noisy, { ...quick, test: [60, 80] });
    expect(result.train.r2).toBeGreaterThan(0.9);
    expect(result.test.r2).toBeCloseTo(independentR2(result.formula, noisy.slice(60)), 9);
    expect(result.front.map(({ formula }) => formula)).toContain(result.formula);
    for (const [at, { formula, size, train }] of result.front.entries()) {
      expect(train.r2).toBeCloseTo(independentR2(formula, noisy.slice(0, 60)), 9);
      if (at === 0) continue;
      expect(size).toBeGreaterThan(result.front[at - 1].size);
      expect(train.r2).toBeGreaterThan(result.front[at - 1].train.r2);
    }
    expect(result.model.score(noisy.slice(60))).toEqual(result.test);
    expect(JSON.parse(JSON.stringify(result))).not.toHaveProperty('model');
  });

  test('the search never sees the test rows', async () => {
    const alone = await fit(noisy.slice(0, 60), quick);
    expect((await fit(noisy, { ...quick, test: '60:80' })).front).toEqual(alone.front);
  });

  test.each([
    ['the target never changes', { x: [1, 2, 3], y: [0.1, 0.1, 0.1] }],
    ['only one row', { x: [1], y: [0.1] }],
  ])('gives the constant and says that %s', async (cause, table) => {
    expect(await fit(table)).toMatchObject({
      formula: '0.1',
      train: { r2: null, rmse: 0 },
      notes: [expect.stringContaining(cause)],
    });
  });

  test('rows left out and undefined test rows are counted', async () => {
    const rows = [...sample(30, (a, b) => a / b), { a: 1, b: 'NA', y: 1 }];
    const testTable = { a: [0, 2], b: [0, 1], y: [1, 2] };
    const result = await fit(rows, { ...quick, symbols: ['div'], maxLength: 3, testTable });
    expect(result).toMatchObject({ leftOut: 1, test: { r2: null, rows: 2, undefinedRows: 1 } });
    expect(result.notes).toHaveLength(2);
  });

  test('a stage can be replaced', async () => {
    let selected = 0;
    const counted = pipe(
      select({ root: tournament(2), donor: tournament(2) }),
      tap(() => selected++),
    );
    await fit(noisy, { generations: 1, stages: { select: counted } });
    expect(selected).toBeGreaterThan(0);
  });

  test('an aborted search still gives a formula', async () => {
    const result = await fit(noisy, { signal: AbortSignal.abort() });
    expect(result.stopReason).toBe('aborted');
    expect(result.train.r2).toBeCloseTo(independentR2(result.formula, noisy), 9);
  });

  test.each([
    [{ maxlength: 9 }, 'Did you mean "maxLength"?'],
    [{ timeLimit: 0 }, '"timeLimit" must be a number above 0, not 0.'],
    [{ symbols: ['sine'] }, 'Did you mean "sin"?'],
    [{ stages: { mutation: pipe() } }, '"stages.mutation" is unknown. Did you mean "mutate"?'],
    [{ train: '0:50', test: '40:80' }, 'overlap'],
  ])('refuses %j', async (options, message) => {
    await expect(fit(noisy, options)).rejects.toThrow(InputError);
    await expect(fit(noisy, options)).rejects.toThrow(message);
  });
});

test('the stream has one item for each generation, and ends where `fit` does', async () => {
  const items = await lastValueFrom(fitStream(noisy, quick).pipe(toArray()));
  expect(items.map(({ generation }) => generation)).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8]);
  expect(items.filter(({ stopReason }) => stopReason)).toHaveLength(1);
  expect(items[0].best.train.r2).toBeCloseTo(independentR2(items[0].best.formula, noisy), 9);
  expect(items[8].result().formula).toBe((await fit(noisy, quick)).formula);
});

test('any algorithm over trees reports as `fit` does', async () => {
  const search = regress(gp({ populationSize: 50, poolSize: 50 }), split(noisy), { generations: 3 });
  const { formula, train, evaluations } = (await lastValueFrom(search)).result();
  expect(evaluations).toBe(200);
  expect(train.r2).toBeCloseTo(independentR2(formula, noisy), 9);
});

describe('a model', () => {
  test('matches columns by name, and keeps rows aligned', () => {
    const predicted = modelOf('a^0 + a').predict({ note: ['x', 'y', 'z'], a: [1, 'NA', 3] });
    expect([...predicted]).toEqual([2, Number.NaN, 4]);
    expect([...modelOf('a^0').predict({ a: [null] })]).toEqual([Number.NaN]);
    expect(() => modelOf('b').predict({ bb: [1] })).toThrow('No column "b" in the table. Did you mean "bb"?');
  });

  test('is not made from a tree that is undefined on a training row', () => {
    const { train } = split({ a: [0, 1, 2], b: [1, 2, 4], y: [3, 5, 9] });
    expect(fitted(modelOf('log(a)').tree, train, 2)).toBeUndefined();
    expect(fitted(modelOf('2 * b + 1').tree, train, 1).train.rmse).toBe(0);
  });
});

// biome-ignore-all lint/suspicious/noFocusedTests: `fit` is our function, not a focused `it`.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  exportFormula,
  fit,
  loadModel,
  parse,
  parseCsv,
  problem,
  Random,
  refit,
  split,
  trees,
} from 'cistron';
import { evaluate, unit } from 'mathjs';
import { describe, expect, test } from 'vitest';
import { powersIn } from '../dist/data/units/symbols.js';
import { rulesFor } from '../dist/operators/knowledge/rules.js';

function sampled(count, names, law) {
  const random = new Random(5);
  return Array.from({ length: count }, (_, at) => {
    const row = Object.fromEntries(names.map((name) => [name, 1 + 3 * random.uniform()]));
    return { ...row, y: law(row, () => random.normal(), at) };
  });
}
const quickly = (rows, options) => fit(rows, { target: 'y', threads: 1, generations: 6, ...options });
const reloaded = (model) => loadModel(JSON.parse(JSON.stringify(model)));
const ab = sampled(30, ['a', 'b'], ({ a, b }) => a * b);

function allows(knowledge, formula) {
  const space = trees()(problem(ab));
  return rulesFor(knowledge, space).allows(parse(formula, space.vocabulary));
}

describe('templates', () => {
  test('fit their parameters and fill their holes, where a hole used twice is one function', async () => {
    const rows = sampled(30, ['a', 'b', 't'], ({ a, b, t }) => 3 * Math.exp(-0.4 * t) * (a * a - b * b));
    const { parameters, holes } = await quickly(rows, {
      template: 'C * exp(-k * t) * (f(a) - f(b))',
      generations: 12,
    });
    expect([holes, ...parameters.map(({ value }) => value)]).toEqual([
      ['f(a) = a^2'],
      expect.closeTo(3, 8),
      expect.closeTo(0.4, 8),
    ]);
  });

  test('give a parameter a value for each group, in a model that predicts', async () => {
    const rows = sampled(30, ['t'], ({ t }, _, at) => (2 + (at % 3)) * t ** 1.3).map((row, at) => ({
      ...row,
      batch: 10 * (at % 3),
    }));
    const {
      parameters,
      model,
      test: held,
    } = await quickly(rows, { template: 'A * t^n', group: 'batch', perGroup: ['A'], testFraction: 0.2 });
    expect(parameters.map(({ name, value }) => [name, Number(value.toFixed(8))])).toEqual([
      ['A[batch=0]', 2],
      ['A[batch=10]', 3],
      ['A[batch=20]', 4],
      ['n', 1.3],
    ]);
    expect([held.rows, ...reloaded(model).predict({ t: [1, 1], batch: [20, 30] })]).toEqual([
      6,
      expect.closeTo(4, 8),
      Number.NaN,
    ]);
  });
});

describe('units', () => {
  test.each([
    ['kg m/s^2', { kg: 1, m: 1, s: -2 }],
    ['W·m⁻²', { W: 1, m: -2 }],
    ['J/(mol K)', { J: 1, mol: -1, K: -1 }],
    ['mg/m3', { mg: 1, m: -3 }],
    ['m s-1', { m: 1, s: -1 }],
    ['1/min', { min: -1 }],
    ['%', {}],
    ['deg C', { '°C': 1 }],
    ['N-m', { N: 1, m: 1 }],
    ['cells/mL', { mL: -1 }],
    ['€/kWh', { '€': 1, kWh: -1 }],
  ])('%s is read', (text, powers) => expect(Object.fromEntries(powersIn(text))).toEqual(powers));

  const units = { a: 'km', b: 'h', y: 'm/s' };
  test.each([
    ['2 * a / b', 0, true],
    ['a / b + 1', 0, false],
    ['a / b + 2', 1, true],
    ['a / b * sin(a)', 5, false],
    ['a / b * sin(2 * a)', 1, true],
    ['2 * a * exp(-3 * b)', 1, false],
    ['2 * a * exp(-3 * b)', 2, true],
    ['sqrt(a^2 / b^2 + (a / b)^2)', 0, true],
    ['(a^3 / b^3)^(1 / 3)', 0, true],
  ])('%s with %i numbers that have units: %s', (formula, unitConstants, expected) =>
    expect(allows({ units, unitConstants }, formula)).toBe(expected),
  );

  test.each(['discovery', 'osgp'])(
    '%s gives only formulas that mathjs finds consistent',
    async (algorithm) => {
      const rows = sampled(
        30,
        ['v', 't', 'g'],
        ({ v, t, g }, noise) => v * t + (g * t * t) / 2 + 1 + 0.1 * noise(),
      );
      const known = { v: 'm/s', t: 's', g: 'm/s^2', y: 'm' };
      const { front, train } = await quickly(rows, {
        algorithm,
        units: known,
        symbols: ['add', 'mul', 'div'],
        generations: algorithm === 'osgp' ? 1 : 6,
      });
      const scope = { v: unit(2, known.v), t: unit(3, known.t), g: unit(5, known.g) };
      for (const { formula } of front)
        expect(evaluate(formula, scope).equalBase(unit('m')), formula).toBe(true);
      expect(train.r2).toBeGreaterThan(0.97);
    },
  );

  test('come from the row under the header, and a number gets its own in those symbols', async () => {
    const table = parseCsv(
      `t,y\n(min),(km)\n${[1, 2, 3, 5, 8].map((t) => `${t},${4.9 * t * t}`).join('\n')}`,
    );
    expect((await quickly(table, { units: 'row', unitConstants: 1 })).constantUnits).toEqual([
      { value: 4.9, unit: 'km/min^2' },
    ]);
  });
});

test("a template's parameters take the units, one for each group too", async () => {
  const rows = sampled(20, ['t'], ({ t }, _, at) => (2 + (at % 2)) * Math.exp(-0.3 * t)).map((row, at) => ({
    ...row,
    g: at % 2,
  }));
  const { constantUnits } = await quickly(rows, {
    template: 'C * exp(-k * t)',
    group: 'g',
    perGroup: ['C'],
    units: { t: 'min', y: 'mM' },
  });
  expect(constantUnits.map(({ name, unit: text }) => `${name} ${text}`)).toEqual([
    'C[g=0] mM',
    'C[g=1] mM',
    'k 1/min',
  ]);
});

describe('shapes and structure', () => {
  test('a start that breaks a rule is no floor', async () => {
    expect(
      (await quickly(ab, { maxVariables: 1, start: 'a * b', generations: 2 })).model.inputs,
    ).toHaveLength(1);
  });

  test('hold for the lags of a column too', async () => {
    const rows = ab.map(({ a }, t) => ({ t, a, y: ab[t - 1]?.a }));
    expect(
      (await quickly(rows, { time: 't', inputs: ['a'], lags: 1, falling: ['a'], generations: 2 })).train.r2,
    ).toBeLessThan(0.5);
  });

  test.each([
    [{ rising: ['a'] }, 'a * b + sin(a)', true],
    [{ rising: ['a'] }, 'a + 1.001 * sin(a)', false],
    [{ rising: ['a'] }, 'a - 2 * floor(a / 3.99)', false],
    [{ falling: ['a'] }, '1 / a', true],
    [{ falling: ['a'], ranges: { a: [-1, 4] } }, '1 / a', false],
    [{ convex: ['a'] }, 'a^2 / b', true],
    [{ convex: ['a'] }, '-abs(a - 2.0001)', false],
    [{ concave: ['a'] }, 'fmax(a, 2)', false],
    [{ bounds: [0, 1], ranges: { a: [0, 1e6] } }, '1 - exp(-a)', true],
    [{ bounds: [0, Infinity] }, '(a - 2.5)^2 - 1e-9', false],
    [{ forbid: ['sin(sin(x))'] }, 'sin(a) + sin(b)', true],
    [{ forbid: ['sin(exp)'] }, 'sin(1 + exp(b))', false],
    [{ maxVariables: 1 }, 'a + b', false],
  ])('%j allows %s: %s', (knowledge, formula, expected) => expect(allows(knowledge, formula)).toBe(expected));

  const wavy = sampled(60, ['a'], ({ a }, noise) => a + Math.sin(3 * a) + 0.05 * noise());

  test.each(['discovery', 'tinygp', 'linear'])(
    'every formula from %s rises, beyond the data too',
    async (algorithm) => {
      const { model } = await quickly(wavy, { algorithm, rising: ['a'], ranges: { a: [-5, 20] } });
      const a = Float64Array.from({ length: 2000 }, (_, at) => at / 80 - 5);
      for (const member of [model, ...model.front])
        expect(
          member.predict({ a }).every((value, at, all) => value >= (all[at - 1] ?? -Infinity) - 1e-12),
          member.formula,
        ).toBe(true);
      expect(model.inputs).toEqual(['a']);
    },
  );

  test('a dear function stays out', async () => {
    expect(
      (await quickly(wavy, { costs: { sin: 40, cos: 40 }, maxSize: 30 })).front
        .map(({ formula }) => formula)
        .join(),
    ).not.toMatch(/sin|cos/);
  });

  test('a shape that the data denies leaves a constant, or nothing', async () => {
    expect((await quickly(ab, { falling: ['a', 'b'] })).notes).toContainEqual(
      expect.stringContaining('beat a constant'),
    );
    await expect(quickly(ab, { bounds: [100, 101] })).rejects.toThrow('No formula was found');
  });
});

describe('lags', () => {
  test('never cross a gap or a group, whatever the order of the rows', () => {
    const rows = [
      [3, 'p', 13],
      [1, 'p', 11],
      [2, 'p', 12],
      [5, 'p', 15],
      [6, 'p', 16],
      [7, 'q', 27],
      [8, 'q', 28],
    ].map(([t, g, x]) => ({ t, g, x, y: x }));
    const { inputs } = split(rows, { time: 't', group: 'g', lags: 1, inputs: ['x'] }).train;
    expect(inputs.map(({ name, values }) => [name, ...values])).toEqual([
      ['x', 12, 13, 16, 28],
      ['x[t-1]', 11, 12, 15, 27],
    ]);
  });

  test('one of 12 steps is found among 20 noisy inputs, and is rebuilt, refitted and exported', async () => {
    const rows = sampled(
      300,
      Array.from({ length: 20 }, (_, at) => `x${at}`),
      (_, noise) => 0.3 * noise(),
    ).map((row, t, all) => ({ ...row, t, y: row.y + 2 * (all[t - 12]?.x7 ?? 0) }));
    const { model, formula } = await quickly(rows, { time: 't', lags: 15, generations: 3 });
    expect(formula).toBe('2 * `x7[t-12]`');
    expect([...reloaded(model).predict(rows).slice(11, 13), model.predict({ 'x7[t-12]': 4 })]).toEqual([
      Number.NaN,
      2 * rows[0].x7,
      8,
    ]);
    expect((await refit(rows, { formula, target: 'y', time: 't', lags: [12] })).train.rows).toBe(288);
    const text = exportFormula(model, 'js');
    expect(text).toContain('"x7" 12 rows earlier');
    expect(
      (await import(`data:text/javascript,${encodeURIComponent(text)}`)).predict({ 'x7[t-12]': 4 }),
    ).toBe(8);
  });
});

test.each([
  [{ units: { a: 'm', b: 'sek', y: 'm' } }, 'For the column "b", "sek" is no unit that we know.'],
  [{ units: { a: 'm', b: 's', y: 'kg' } }, 'No product of powers of the inputs has the unit of "y", kg.'],
  [{ units: { a: 'm', y: 'm' } }, 'has none for the column "b"'],
  [{ units: { a: 'J/mol K', b: 's', y: 'm' } }, 'Put brackets'],
  [{ rising: ['c'] }, '"rising" names "c", which is not among the inputs.'],
  [
    { template: 'k * exp(a) * f(b)', units: { a: 'kg', b: 's', y: 'm' } },
    'The template itself breaks the units',
  ],
  [{ template: 'k * a', falling: ['a'] }, 'the best fit breaks the shapes'],
  [{ lags: 3 }, '"time" must name the column'],
  [{ template: 'k * ln(a)' }, 'Unknown function "ln"'],
  [{ template: 'f(a) + f(a, b)' }, 'takes 1 argument, not 2'],
  [{ template: 'k * a', perGroup: ['k'] }, '"group" must name'],
])('%j is refused', (options, message) => expect(quickly(ab, options)).rejects.toThrow(message));

test('several targets are saved, predicted, scored and exported together', () => {
  const folder = mkdtempSync(join(tmpdir(), 'cistron-'));
  const [table, model] = ['table.csv', 'model.json'].map((name) => join(folder, name));
  const cistron = (...words) =>
    spawnSync(process.execPath, ['dist/cli/bundle/main.js', ...words], { encoding: 'utf8' });
  writeFileSync(table, 'p,x,q\n2,1,1\n4,2,4\n6,3,9\n10,5,25\n14,7,49\n');
  const { results } = JSON.parse(
    cistron('fit', table, '--target=p,q', '--generations=3', '--threads=1', '--json', '--out', model).stdout,
  );
  expect(results.map(({ target, formula }) => `${target} = ${formula}`)).toEqual(['p = 2 * x', 'q = x^2']);
  expect(cistron('predict', model, table).stdout).toMatch(/^prediction\(p\),prediction\(q\)\s+2,1\s+4,4/);
  expect(JSON.parse(cistron('score', model, table, '--json').stdout).results.map(({ r2 }) => r2)).toEqual([
    1, 1,
  ]);
  expect(cistron('export', model, '--format=latex', '--target=q').stdout).toBe('q = x^{2}\n');
  rmSync(folder, { recursive: true });
});

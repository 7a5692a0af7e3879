import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  absoluteError,
  defineFunction,
  edited,
  fittedModel,
  InputError,
  isTunable,
  Model,
  outputs,
  parse,
  poisson,
  positions,
  primitives,
  problem,
  Random,
  vocabulary,
} from 'cistron';
import { arbitraryTree } from 'cistron/testing';
import * as fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { gradients } from '../dist/evaluation/outputs.js';

const XZ = vocabulary(['x', 'z']);
const bare = (formula, words = XZ) => new Model(parse(formula, words), 'y');
const throughJson = (model, options) => Model.fromJSON(JSON.parse(JSON.stringify(model)), options);
const column = (length, cell) => Float64Array.from({ length }, (_, row) => cell(row));

// The least-squares line is 0.6 x + 2.2, with a sum of squared errors of 2.4.
const LINE = { x: [1, 2, 3, 4, 5], y: [2, 4, 5, 4, 5] };
const T_3 = 3.182446305;
const line = (table = LINE, roles = {}, options = {}) =>
  fittedModel(parse('0.6 * x + 2.2', XZ), problem(table, { target: 'y', ...roles }), {
    front: [parse('4', vocabulary([])), parse('0.6 * x + 2.2', XZ)],
    ...options,
  });

describe('predict', () => {
  test('takes columns, rows or one row, by name', () => {
    const model = bare('x - 2 * z');
    expect([...model.predict({ z: [1, null], x: Float64Array.of(5, 6), id: ['a', 'b'] })]).toEqual([3, NaN]);
    expect([...model.predict([{ z: 1, x: 5 }, { x: 1 }])]).toEqual([3, NaN]);
    expect(model.predict({ z: 1, x: 5, tags: ['a'] })).toBe(3);
    expect(() => model.predict({ x: 1, zz: 1 })).toThrow('No column "z" in the row. Did you mean "zz"?');
    expect([...model.predict({ x: Float64Array.of(Infinity), z: [1] })]).toEqual([Number.NaN]);
  });

  test.each(Object.values(primitives))('$name gives NaN for a missing cell', ({ name, arity }) => {
    const calls = arity === 1 ? [`${name}(x)`] : [`${name}(x, 0)`, `${name}(1, x)`];
    for (const call of calls) expect(bare(call).predict({ x: null })).toBeNaN();
  });

  test('counts the rows outside the training ranges', () => {
    expect(line().rowsOutside({ x: [0.9, 1, 5, 5.1, null], z: [9, 9, 9, 9, 9] })).toBe(2);
  });
});

describe('saving', () => {
  test('keeps any tree, node for node', async () => {
    const law = fc.property(arbitraryTree(), (tree) => {
      const { nodes, values } = throughJson(new Model(tree, 'y')).tree;
      expect([[...nodes], [...values]]).toEqual([[...tree.nodes], [...tree.values]]);
    });
    await fc.assert(law, { seed: 1 });
  });

  test('keeps the evidence and the front', () => {
    const model = line({ ...LINE, s: [1, 2, 1, 2, 1] }, { sigma: 's' }, { weighedBy: 's' });
    const copy = throughJson(model);
    expect(copy.evidence).toEqual(model.evidence);
    expect(copy.pick(0).constants()).toEqual(model.pick(0).constants());
    expect(() => copy.pick(2)).toThrow('from 0 to 1');
  });

  test('keeps formula functions, and asks for those in JavaScript', () => {
    const twice = defineFunction('twice', (a) => 2 * a);
    const words = vocabulary(['pi', '__proto__'], [twice, defineFunction('cube(a) = a^3')]);
    const model = bare('twice(cube(`pi`)) + __proto__', words);
    expect(
      throughJson(model, { functions: [twice] }).predict(JSON.parse('{"pi":2,"__proto__":1}')),
    ).toBeCloseTo(17, 12);
    expect(() => throughJson(model)).toThrow('needs the JavaScript function "twice"');
  });

  test('names the cause of a refusal', () => {
    const saved = line().toJSON();
    const withChosen = (fields) => () => Model.fromJSON({ ...saved, chosen: { ...saved.chosen, ...fields } });
    expect(() => Model.fromJSON({ formula: 'x' })).toThrow('not a saved model');
    expect(() => Model.fromJSON({ ...saved, version: 2, more: 1 })).toThrow('newer format 2');
    expect(withChosen({ formula: '0.7 * x + 2.2' })).toThrow('the text and the nodes disagree');
    expect(withChosen({ nodes: [{ call: 'erf' }] })).toThrow('"erf" is unknown');
  });

  test('a damaged file is refused with an InputError, or else works', () => {
    const text = JSON.stringify(line({ ...LINE, w: [1, 2, 1, 2, 1] }, { weights: 'w' }));
    const junk = [
      undefined,
      null,
      -1,
      0,
      1e308,
      0.5,
      '',
      'x',
      'add',
      'NaN',
      true,
      [],
      {},
      [null],
      [[]],
      { call: 'sin' },
    ];
    let fields = 0;
    JSON.parse(text, (_, value) => ++fields && value);
    const faults = [];
    for (let victim = 0; victim < fields; victim++) {
      for (const replacement of junk) {
        let at = 0;
        try {
          const model = Model.fromJSON(
            JSON.parse(text, (_, value) => (at++ === victim ? replacement : value)),
          );
          for (const member of [model, ...model.front]) member.predictionIntervals(LINE, { weights: 1 });
        } catch (error) {
          if (!(error instanceof InputError)) faults.push(`${victim}: ${error}`);
        }
      }
    }
    expect(faults).toEqual([]);
  });
});

describe('derivatives', () => {
  const hypot = defineFunction('hypot(a, b) = sqrt(a^2 + abs(b)) * sin(a)');
  const words = vocabulary(['x', 'z'], [hypot, defineFunction('twice', (a) => 2 * a)]);

  test.each([...Object.values(primitives), hypot])('of $name match differences', ({ name, arity }) => {
    const model = bare(`${name}(${['0.7 * x * z', '1.3 * x - z'].slice(0, arity)})`, words);
    const slope = model.derivative('x');
    for (const [x, z] of [
      [0.3, 0.9],
      [1.4, 0.2],
      [-0.6, 0.8],
    ]) {
      const difference = (model.predict({ x: x + 1e-6, z }) - model.predict({ x: x - 1e-6, z })) / 2e-6;
      if (Number.isFinite(difference)) expect(slope.predict({ x, z })).toBeCloseTo(difference, 5);
    }
  });

  test.each([
    ['3 * x^2 + z', 0, 0],
    ['x^3', 0, 0],
    ['x^2.5', 0, 0],
    ['(2 * x + 2)^3', -1, 0],
    ['x^3 + x', -2, 13],
  ])('of %s at %d', (formula, x, slope) => {
    expect(bare(formula).derivative('x').predict({ x })).toBeCloseTo(slope, 12);
  });

  test('are simplified, and refuse what they cannot write', () => {
    expect(bare('3 * x^2 + z').derivative('x').formula).toBe('6 * x');
    expect(bare('twice(z)', words).derivative('x').formula).toBe('0');
    expect(() => bare('twice(x)', words).derivative('x')).toThrow('no symbolic derivative');
    expect(() => bare('x').derivative('X')).toThrow('Did you mean "x"?');
  });

  test('by the constants match differences', () => {
    const tree = parse('2 * sin(3 * x + 0.5) * (1.5 * z) - twice(0.3 * x) / 4 + 7', words);
    const columns = [column(300, (row) => row / 100), column(300, (row) => 2 - row / 70)];
    const leaves = positions(tree, isTunable);
    for (const [index, slopes] of gradients(tree, leaves, columns, 300).entries()) {
      const [above, below] = [1e-6, -1e-6].map((step) =>
        outputs(
          edited(tree, (_, values) => {
            values[leaves[index]] += step;
          }),
          columns,
          300,
        ),
      );
      for (const row of [0, 100, 299]) expect(slopes[row]).toBeCloseTo((above[row] - below[row]) / 2e-6, 6);
    }
  });
});

test('importance and partial dependence follow the formula', () => {
  const table = { x: column(100, (row) => row % 10), z: column(100, (row) => Math.floor(row / 10)) };
  const model = bare('x + 2 * z');
  const [first, second] = model.importance(table);
  expect([first.name, second.name]).toEqual(['z', 'x']);
  expect(Math.abs(first.importance - 0.8) + Math.abs(second.importance - 0.2)).toBeLessThan(0.03);
  expect(model.partialDependence(table, 'x', { points: 2 })).toEqual([
    { value: 0, prediction: 9 },
    { value: 9, prediction: 18 },
  ]);
});

describe('intervals', () => {
  test('of a line are the textbook ones', () => {
    const [slope, offset] = line().constants();
    expect(slope.standardError).toBeCloseTo(Math.sqrt(0.08), 8);
    expect(offset.upper).toBeCloseTo(2.2 + T_3 * Math.sqrt(0.88), 6);
    expect(line().predictionIntervals({ x: [6] }).upper[0]).toBeCloseTo(5.8 + T_3 * Math.sqrt(0.8 * 2.1), 6);
  });

  test('follow the error bars, which also give χ²', () => {
    const table = { ...LINE, s: [2, 2, 2, 2, 2] };
    const model = line(table, { sigma: 's' }, { weighedBy: 's' });
    expect(model.constants()[0].upper).toBeCloseTo(0.6 + 1.959964 * Math.sqrt(0.4), 5);
    expect(model.score(table).chi2PerDof).toBeCloseTo(2.4 / 4 / 5, 12);
    expect(() => model.predictionIntervals(LINE)).toThrow('need the sigma of the new rows');
  });

  test('of a mean count come from its likelihood', () => {
    const model = fittedModel(parse('4', XZ), problem(LINE), { loss: poisson });
    expect(model.constants()[0].standardError).toBeCloseTo(Math.sqrt(4 / 5), 8);
  });

  test('survive constants that the rows cannot tell apart', () => {
    const model = fittedModel(parse('2 * (0.3 * x) + 2.2', XZ), problem(LINE));
    expect(model.constants().map(({ standardError }) => standardError === Infinity)).toEqual([
      true,
      true,
      false,
    ]);
    expect(model.predictionIntervals({ x: [6] }).upper[0]).toBeCloseTo(5.8 + T_3 * Math.sqrt(0.8 * 2.1), 1);
  });

  test('are refused where there are none', () => {
    expect(() => line(LINE, {}, { loss: absoluteError }).constants()).toThrow('"mae" gives no intervals');
    expect(() => line({ x: [1, 2], y: [1, 2] }).constants()).toThrow('The noise is unknown');
    expect(() => bare('x').predictionIntervals(LINE)).toThrow('bare formula');
  });

  /** Gauss–Newton for a·exp(b·x), apart from the library. */
  function decay({ x, y }, weights) {
    let [a, b] = [3, -0.7];
    for (let step = 0; step < 6; step++) {
      let [aa, ab, bb, ar, br] = [0, 0, 0, 0, 0];
      for (let row = 0; row < x.length; row++) {
        const byA = Math.exp(b * x[row]);
        const byB = a * x[row] * byA;
        const residual = y[row] - a * byA;
        const weight = weights ? weights[row] : 1;
        aa += weight * byA * byA;
        ab += weight * byA * byB;
        bb += weight * byB * byB;
        ar += weight * byA * residual;
        br += weight * byB * residual;
      }
      a += (bb * ar - ab * br) / (aa * bb - ab * ab);
      b += (aa * br - ab * ar) / (aa * bb - ab * ab);
    }
    return parse(`${a} * exp(${b} * x)`, XZ);
  }

  test.each([
    [6, 400, {}],
    [500, 20, {}],
    [12, 150, { weights: 'w' }],
    [12, 150, { sigma: 's' }],
    [120_000, 1, {}],
  ])('from %d rows, %d times, with %o, cover 93 to 97 in 100 fresh rows', (rows, repeats, weighing) => {
    const random = new Random(rows);
    const isEven = Object.keys(weighing).length === 0;
    function simulated(length) {
      const x = column(length, () => 3 * random.uniform());
      const s = x.map((value) => (isEven ? 0.1 : 0.02 + 0.05 * value));
      const y = x.map((value, row) => 3 * Math.exp(-0.7 * value) + s[row] * random.normal());
      return { x, s, w: s.map((sigma) => 7 / sigma ** 2), y };
    }
    let covered = 0;
    const fresh = Math.ceil(6000 / repeats);
    for (let repeat = 0; repeat < repeats; repeat++) {
      const table = simulated(rows);
      const training = problem(table, { inputs: ['x'], ...weighing });
      const model = fittedModel(decay(table, training.weights), training);
      const next = simulated(fresh);
      const { lower, upper } = model.predictionIntervals(next, weighing);
      covered += next.y.filter((value, row) => lower[row] <= value && value <= upper[row]).length;
    }
    expect(Math.abs(covered / (repeats * fresh) - 0.95)).toBeLessThan(0.02);
  });

  test('from a sample are scaled to all rows', () => {
    const table = {
      x: column(120_000, (row) => row),
      y: column(120_000, (row) => (Math.sin(row) > 0 ? 5 : 3)),
    };
    const [mean] = fittedModel(parse('4', XZ), problem(table)).constants();
    expect(mean.standardError * Math.sqrt(120_000)).toBeCloseTo(1, 3);
  });
});

describe('the commands', () => {
  const folder = mkdtempSync(join(tmpdir(), 'cistron-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  function file(name, content) {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  }
  const cistron = (...words) =>
    spawnSync(process.execPath, ['dist/cli/bundle/main.js', ...words], { encoding: 'utf8' });
  const model = file('model.json', JSON.stringify(line()));
  const table = file('new.csv', '=id,x,y\n007,3,4\n"a, b",NA,1\n-1.50,13,10\n-2+3,3,4\n');

  test('predict keeps rows aligned, and text as text', () => {
    const { stdout, stderr } = cistron('predict', model, table, '--keep', '=id');
    expect(stdout).toBe(`"'=id",prediction\n007,4\n"a, b",NaN\n-1.50,10\n"'-2+3",4\n`);
    expect(stderr).toMatch(/^1 of 4 rows lie outside the training ranges.\n1 of 4 rows have no prediction/);
  });

  test('predict bounds a member of the front', () => {
    const { stdout } = cistron('predict', model, table, '--interval', '--pick', '0');
    expect(stdout).toMatch(/^prediction,lower,upper\n4,0\.27\d+,7\.72\d+\n/);
  });

  test('score counts what it leaves out', () => {
    const score = JSON.parse(cistron('score', model, table, '--json').stdout);
    expect(score).toMatchObject({ r2: 1, rmse: 0, rows: 3, leftOut: 1, rowsOutside: 1 });
  });

  test('a file that is cut short is bad input', () => {
    const { status, stderr } = cistron('score', file('cut.json', '{"format": "cis'), table);
    expect([status, stderr]).toEqual([2, expect.stringContaining('cut.json. It is damaged')]);
  });
});

// biome-ignore-all lint/suspicious/noFocusedTests: `fit` is our function, not a focused `it`.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  Classifier,
  classify,
  ensemble,
  exportFormula,
  fit,
  loadModel,
  Model,
  parse,
  Random,
  vocabulary,
} from 'cistron';
import { afterAll, describe, expect, test } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'cistron-'));
const at = (name) => join(folder, name);
afterAll(() => rmSync(folder, { recursive: true }));
const cistron = (...words) =>
  spawnSync(process.execPath, ['dist/cli/bundle/main.js', ...words], { encoding: 'utf8' });
const reloaded = (model) => loadModel(JSON.parse(JSON.stringify(model)));
const modelOf = (formula) => new Model(parse(formula, vocabulary(['x'])), 'y');

const random = new Random(1);
const points = Array.from({ length: 150 }, () => [4 * random.uniform() - 2, 4 * random.uniform() - 2]);
const labelled = (label) => points.map(([a, b]) => ({ a, b, kind: label(a + 0.1 * random.normal(), b) }));
const three = labelled((a, b) => (a < -0.7 ? 'west' : b > 0 ? '=north' : 'south'));
const QUICK = { generations: 3, threads: 1 };

describe('classification', () => {
  test.each([[['no', 'yes']], [[-1, 1]], [['007', '010']], [[false, true]]])(
    'predicts the labels %j as they were given',
    async (labels) => {
      const table = labelled((a, b) => labels[Number(a + b > 0)]);
      const { model, test: held, formula, classes } = await classify(table, { ...QUICK, testFraction: 0.3 });
      expect([
        classes,
        model.predict([
          { a: -2, b: -2 },
          { a: 2, b: 2 },
          { a: null, b: 1 },
        ]),
      ]).toEqual([labels, [...labels, null]]);
      expect(Math.min(held.accuracy, held.auc)).toBeGreaterThan(0.9);
      expect(new Model(parse(formula, vocabulary(['a', 'b'])), 'p').predict(table)).toEqual(
        model.probabilities(table)[1],
      );
    },
  );

  test('three classes have probabilities that add up to 1, and survive saving and export', async () => {
    const { model, train } = await classify(three, QUICK);
    const back = reloaded(model);
    expect(train.accuracy).toBeGreaterThan(0.9);
    expect(back.score(three)).toEqual(train);
    const probabilities = back.probabilities(three);
    for (const row of three.keys())
      expect(probabilities.reduce((sum, each) => sum + each[row], 0)).toBeCloseTo(1, 12);
    const { predict } = await import(`data:text/javascript,${encodeURIComponent(exportFormula(back, 'js'))}`);
    expect(three.map(predict)).toEqual(model.predict(three));
    expect(() => model.score([{ a: 1, b: 1, kind: 'east' }])).toThrow('"east" is none of the classes');
  });

  test('a class with no training row is named, and a single class is refused', async () => {
    const sorted = three.toSorted((one, other) => one.kind.localeCompare(other.kind));
    const { notes, stopReason } = await classify(sorted, { ...QUICK, train: [0, 70] });
    expect([notes.at(-1), stopReason]).toEqual([
      'No training row has the label "west", so it is never predicted.',
      'generations',
    ]);
    await expect(classify(sorted, { train: [0, 10] })).rejects.toThrow('All training rows have the label');
  });

  test('scores have their textbook values', () => {
    const model = new Classifier('y', { classes: ['a', 'b'] }, [modelOf('x')]);
    const score = model.score({ x: [0.1, 0.4, 0.4, 0.8, 0.6], y: ['a', 'a', 'b', 'b', 'a'] });
    expect(score).toMatchObject({
      accuracy: 0.6,
      auc: 0.75,
      confusion: [
        [2, 1],
        [1, 1],
      ],
      rows: 5,
    });
    expect(score.logLoss).toBeCloseTo(-Math.log(0.9 * 0.6 * 0.4 * 0.8 * 0.4) / 5, 12);
  });

  test('balanced weights find more of a rare class', async () => {
    const table = labelled((a) => (a + 1.2 * random.normal() > 2.2 ? 'rare' : 'usual'));
    const [plain, balanced] = await Array.fromAsync([undefined, 'balanced'], (classWeights) =>
      classify(table, { ...QUICK, classWeights }),
    );
    expect(balanced.train.confusion[0][0]).toBeGreaterThan(plain.train.confusion[0][0]);
  });

  test('works from the command line, which suggests it for a target of text', () => {
    writeFileSync(at('kinds.csv'), `a,b,kind\n${three.map(Object.values).join('\n')}\n`);
    expect(cistron('fit', at('kinds.csv'))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--classify'),
    });
    const outputs = ['--out', at('kinds.json'), '--report', at('kinds.html')];
    const { stdout } = cistron(
      'fit',
      at('kinds.csv'),
      '--classify',
      '--generations=2',
      '--threads=1',
      ...outputs,
    );
    expect(stdout).toMatch(/P\(kind=west\) = 1 \/ \(1 \+ exp\(.*accuracy 9.*true \\ predicted/s);
    expect(readFileSync(at('kinds.html'), 'utf8')).toContain('predicted west');
    const lines = cistron('predict', at('kinds.json'), at('kinds.csv')).stdout.trim().split('\n');
    expect([lines[0], lines.length, lines.some((line) => line.startsWith('='))]).toEqual([
      'prediction,P(=north),P(south),P(west)',
      151,
      false,
    ]);
    expect(
      JSON.parse(cistron('score', at('kinds.json'), at('kinds.csv'), '--json').stdout).accuracy,
    ).toBeGreaterThan(0.9);
  });
});

describe('ensembles', () => {
  const x = Array.from({ length: 41 }, (_, row) => row / 20 - 1);
  const table = { x, y: x };

  test('take accurate members with unlike errors, whose disagreement warns of extrapolation', () => {
    const formulas = ['x + 0.1 * x^3', 'x + 0.101 * x^3', 'x - 0.11 * x^3', '2 * x'];
    const chosen = reloaded(ensemble(formulas.map(modelOf), table, { size: 2 }));
    expect(chosen.members.map(({ formula }) => formula)).toEqual([formulas[0], formulas[2]]);
    expect(chosen.predict({ x: 1 })).toBeCloseTo(0.995, 12);
    expect(chosen.usualDisagreement).toBeCloseTo(0.105, 12);
    expect(
      [...chosen.disagreement({ x: [0.5, 3] })].map((spread) => spread > chosen.usualDisagreement),
    ).toEqual([false, true]);
  });

  test('come from several runs on the command line', async () => {
    const noisy = { x, y: x.map((value) => Math.abs(value) + 0.05 * random.normal()) };
    writeFileSync(at('v.csv'), `x,y\n${x.map((value, row) => [value, noisy.y[row]]).join('\n')}\n`);
    writeFileSync(at('far.csv'), 'x\n0.5\n9\n');
    for (const seed of [1, 2])
      writeFileSync(at(`${seed}.json`), JSON.stringify((await fit(noisy, { ...QUICK, seed })).model));
    expect(cistron('ensemble', at('v.csv'), at('1.json'), at('2.json'), '--out', at('e.json')).status).toBe(
      0,
    );
    expect(cistron('predict', at('e.json'), at('far.csv'))).toMatchObject({
      stdout: expect.stringMatching(/^prediction,disagreement\n/),
      stderr: expect.stringContaining('1 of 2 rows divide the members'),
    });
  });
});

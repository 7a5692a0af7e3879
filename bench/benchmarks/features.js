import { readFileSync } from 'node:fs';
import * as cistron from 'cistron';
import { experiment, summarise, tune } from 'cistron/tuning';
import { lastValueFrom } from 'rxjs';
import { modelOf } from '../same-law.js';
import { generated, written } from '../tables.js';
import { tenfold } from '../tenfold.js';

export const title = "the library's features, at a size and at ten times that";

const { builtIn, evolve, exportFormula, fit, islands, loadModel, problem, stateCodec } = cistron;
const NAMES = ['x1', 'x2', 'x3', 'x4', 'x5', 'x6'];
const LAW = 'a * x1 * x2 / (x3 + b * x4) + sin(x5)';

const longModel = (terms) =>
  modelOf(
    Array.from(
      { length: terms },
      (_, at) => `${at + 2} * ${NAMES[at % 6]} * sin(${at + 1.5} * ${NAMES[at % 5]})`,
    ).join(' + '),
    NAMES,
  );
const onRows = (act) => (rows) => {
  const table = generated(rows);
  return () => act(table);
};
const onTerms = (act) => (terms) => {
  const model = longModel(terms);
  return () => act(model);
};
const fitting = (options) => onRows((table) => fit(table, { threads: 1, evaluations: 2000, ...options }));
const withModel = (act) => async (rows) => {
  const { model } = await cistron.refit(generated(200), { formula: LAW });
  const table = generated(rows);
  return () => act(model, table);
};
const ALGORITHMS = [
  'discovery',
  'gp',
  'nsga2',
  'osgp',
  'tinygp',
  'gmogp',
  'pareto-gp',
  'grammar',
  'linear',
  'ffx',
  'pge',
];

/** For each feature: what grows, its smaller size, and a function from a size to the work that is timed. */
const FEATURES = {
  readTable: [
    'rows',
    20_000,
    (rows) => {
      const blob = new Blob([readFileSync(written(generated(rows)))]);
      return () => cistron.readTable(blob);
    },
  ],
  ...Object.fromEntries(
    ALGORITHMS.map((algorithm) => [`fit, ${algorithm}`, ['rows', 500, fitting({ algorithm })]]),
  ),
  fitSemantic: [
    'rows',
    500,
    onRows((table) => cistron.fitSemantic(table, { threads: 1, evaluations: 2000 })),
  ],
  classify: [
    'rows',
    500,
    onRows((table) =>
      cistron.classify(
        { ...table, y: table.y.map((value) => Number(value > 1.5)) },
        { threads: 1, evaluations: 2000 },
      ),
    ),
  ],
  'fit, template': ['rows', 100, fitting({ template: 'a * x1 * x2 / (x3 + x4) + f(x5)' })],
  'fit, units': [
    'rows',
    500,
    fitting({ units: { x1: 'm', x2: 's', x3: 'm', x4: 'm', x5: '1', x6: 'kg', y: 's' } }),
  ],
  'fit, rising': ['rows', 500, fitting({ rising: ['x1'] })],
  'split, 12 lags': [
    'rows',
    10_000,
    onRows((table) => cistron.split({ t: table.y.map((_, row) => row), ...table }, { time: 't', lags: 12 })),
  ],
  refit: ['rows', 10_000, onRows((table) => cistron.refit(table, { formula: LAW }))],
  predict: ['rows', 100_000, withModel((model, table) => model.predict(table))],
  'predict, row by row': [
    'rows',
    1000,
    withModel((model, { x1, x2, x3, x4, x5 }) =>
      x1.map((_, at) => model.predict({ x1: x1[at], x2: x2[at], x3: x3[at], x4: x4[at], x5: x5[at] })),
    ),
  ],
  predictionIntervals: ['rows', 100_000, withModel((model, table) => model.predictionIntervals(table))],
  score: ['rows', 100_000, withModel((model, table) => model.score(table))],
  parse: ['terms', 100, onTerms(({ formula, tree }) => cistron.parse(formula, tree.vocabulary))],
  simplify: ['terms', 100, onTerms(({ tree }) => cistron.simplify(tree))],
  derivative: ['terms', 50, onTerms((model) => model.derivative('x1'))],
  exportFormula: [
    'terms',
    100,
    onTerms((model) => ['js', 'python', 'c', 'sql', 'latex'].map((format) => exportFormula(model, format))),
  ],
  'save and load': ['terms', 100, onTerms((model) => loadModel(JSON.parse(JSON.stringify(model))))],
  checkpoint: [
    'members',
    1000,
    async (populationSize) => {
      const [algorithm, data] = [builtIn.gp({ populationSize }), problem(generated(100))];
      const { state } = await lastValueFrom(evolve(algorithm, { problem: data, generations: 0 }));
      const codec = stateCodec(algorithm.space(data));
      return () => codec.decode(JSON.parse(JSON.stringify(codec.encode(state))));
    },
  ],
  islands: [
    'islands',
    10,
    (count) => () =>
      lastValueFrom(
        evolve(
          islands(builtIn.tinygp({ populationSize: 20 }), { count, interval: 2, topology: 'complete' }),
          { problem: problem(generated(100)), generations: 6 },
        ),
      ),
  ],
  experiment: [
    'seeds',
    10,
    (seeds) => () =>
      lastValueFrom(
        experiment(
          {
            problems: ['nguyen-1'],
            configurations: [{ algorithm: 'tinygp' }],
            seeds,
            budget: { evaluations: 500 },
          },
          { threads: 1 },
        ),
      ),
  ],
  summarise: [
    'runs',
    2000,
    (length) => {
      const runs = Array.from({ length }, (_, at) => ({
        problem: 'p',
        configuration: `${at % 2}`,
        seed: at >> 1,
        testR2: Math.sin(at),
        key: '',
      }));
      return () => summarise(runs);
    },
  ],
  tune: [
    'runs',
    50,
    (runs) => () =>
      lastValueFrom(
        tune(({ a, b }, seed) => a * a + Math.sin(5 * b + seed), {
          runs,
          parameters: { a: { low: -1, high: 1 }, b: { low: 0, high: 2 } },
        }),
      ),
  ],
};

export const measure = (scale) => tenfold(FEATURES, scale);

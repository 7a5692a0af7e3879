// biome-ignore-all lint/suspicious/noFocusedTests: `fit` is our function, not a focused `it`.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  builtIn,
  builtInWorker,
  evolve,
  exportFormula,
  fit,
  fitSemantic,
  loadModel,
  problem,
  Random,
  SemanticModel,
} from 'cistron';
import { lastValueFrom } from 'rxjs';
import { afterAll, describe, expect, test } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'cistron-'));
const at = (name) => join(folder, name);
afterAll(() => rmSync(folder, { recursive: true }));

const table = Array.from({ length: 60 }, (_, row) => {
  const [x, z] = [1 + row / 20, (row * 7) % 11];
  return { x, z, y: 3 * Math.log(x) + Math.sin(z) };
});
writeFileSync(at('data.csv'), `x,z,y\n${table.map(Object.values).join('\n')}\n`);
const cistron = (...words) =>
  spawnSync(process.execPath, ['dist/cli/bundle/main.js', ...words], { encoding: 'utf8' });

test.each([
  ['grammar', (options) => fit(table, { algorithm: 'grammar', ...options })],
  ['linear', (options) => fit(table, { algorithm: 'linear', ...options })],
  ['gsgp', (options) => fitSemantic(table, options)],
])('%s gives one result unbroken, and resumed on workers', async (name, search) => {
  await search({ generations: 2, threads: 1, checkpointFile: at(name) });
  const resumed = await search({ generations: 5, threads: 2, offload: true, resume: at(name) });
  const unbroken = await search({ generations: 5, threads: 1 });
  expect(resumed.resumedFrom).toBe(2);
  expect(resumed.model.predict(table)).toEqual(unbroken.model.predict(table));
  expect(unbroken.train.r2).toBeGreaterThan(0.5);
});

test('the command searches the grammar in a file', () => {
  writeFileSync(
    at('laws.bnf'),
    '<sum> ::= <term> | <sum> + <constant> * <term>\n<term> ::= log(<variable>) | sin(<variable>)\n',
  );
  const { stdout } = cistron(
    'fit',
    at('data.csv'),
    '--grammar',
    at('laws.bnf'),
    '--generations=3',
    '--threads=1',
    '--json',
  );
  expect(JSON.parse(stdout).formula.split(' + ').sort()).toEqual(['3 * log(x)', 'sin(z)']);
});

test("a user's grammar is not left for a better formula", async () => {
  const search = (grammar) => fit(table, { grammar, generations: 2, threads: 1 });
  expect((await search('<e> ::= <constant> * sin(x)')).formula).toMatch(/^[^a-z]*sin\(x\)[^a-z]*$/);
  expect((await search('<e> ::= log(-x)')).notes.join()).toContain(
    'No formula that the search found is defined',
  );
});

test.each([
  [['--algorithm=pge', '--symbols=mul,div'], 'must include add and mul'],
  [['--algorithm=linear', '--start=x'], '--start does not apply to the algorithm linear.'],
  [['--algorithm=gsgp', '--folds=3'], '--folds does not apply to the algorithm gsgp.'],
  [['--algorithm=liner'], 'Did you mean "linear"?'],
])('%j is refused', (words, message) => {
  expect(cistron('fit', at('data.csv'), ...words)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

describe('geometric semantic GP', () => {
  test('solves a random Boolean function of eight variables', async () => {
    const random = new Random(5);
    const truth = Array.from({ length: 256 }, (_, row) => ({
      ...Object.fromEntries([...'abcdefgh'].map((name, bit) => [name, (row >> bit) & 1])),
      y: random.below(2),
    }));
    const run = evolve(builtIn.booleanGsgp(), {
      problem: problem(truth),
      generations: 500,
      worker: builtInWorker,
      threads: 2,
    });
    expect([...(await lastValueFrom(run)).best.genome.values]).toEqual(truth.map(({ y }) => y));
  });

  test('a model of thousands of generations saves, predicts and exports, and its full source is refused', async () => {
    const run = evolve(builtIn.gsgp({ populationSize: 6 }), { problem: problem(table), generations: 3000 });
    const { best, front } = await lastValueFrom(run);
    const model = loadModel(JSON.parse(JSON.stringify(new SemanticModel(best.genome.lineage, 'y'))));
    expect([front.length, model.steps.length > 1000]).toEqual([1, true]);
    expect(model.predict(table)).toEqual(best.genome.values);
    const { predict } = await import(
      `data:text/javascript,${encodeURIComponent(exportFormula(model, 'js'))}`
    );
    expect(predict({ x: 1.234, z: 2.5 })).toBeCloseTo(model.predict({ x: 1.234, z: 2.5 }), 8);
    expect(model.predict({ x: null, z: 1 })).toBeNaN();
    expect(() => model.expanded()).toThrow(/has (about )?[\d.e]+ nodes, and the limit is 16383/);
  });

  test('works from the command line', () => {
    const found = JSON.parse(
      cistron('fit', at('data.csv'), '--algorithm=gsgp', '--generations=3', '--json', '--out', at('m.json'))
        .stdout,
    );
    expect(found.formula).toBeNull();
    expect(JSON.parse(cistron('score', at('m.json'), at('data.csv'), '--json').stdout).r2).toBe(
      found.train.r2,
    );
    expect(cistron('predict', at('m.json'), at('data.csv')).stdout.trim().split('\n')).toHaveLength(61);
    expect(cistron('export', at('m.json'), '--format=sql').stdout).toContain('TANH');
  });
});

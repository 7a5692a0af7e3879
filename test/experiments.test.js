import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { globSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { readTable } from 'cistron';
import { anova, experiment, generate, runsTable, stepwise, tune, tuneAlgorithm } from 'cistron/tuning';
import { lastValueFrom, map, toArray } from 'rxjs';
import { afterAll, describe, expect, test } from 'vitest';
import { outsideRuns } from '../dist/tuning/outside-runs.js';

const folder = mkdtempSync(join(tmpdir(), 'cistron-'));
const at = (name) => join(folder, name);
afterAll(() => rmSync(folder, { recursive: true }));
const MAIN = 'dist/cli/bundle/main.js';
const cistron = (...words) => spawnSync(process.execPath, [MAIN, ...words], { encoding: 'utf8' });
const all = (stream) => lastValueFrom(stream.pipe(toArray()));

const small = { algorithm: 'tinygp', options: { populationSize: 30 } };
const PLAN = { problems: ['nguyen-1'], configurations: [small], seeds: 2, budget: { evaluations: 200 } };

describe('experiments', () => {
  test('generators give their law, and the same rows for a seed', () => {
    const { train, test: held } = generate('pagie-1', 3);
    expect([train.length, held.length, train[0].y]).toEqual([
      676,
      1000,
      expect.closeTo(2 / (1 + 5 ** -4), 12),
    ]);
    expect(generate('pagie-1', 3).test).toEqual(held);
  });

  test("a run that throws or kills its worker is recorded, and a user's recipe runs", async () => {
    writeFileSync(
      at('own.mjs'),
      `import { builtIn } from ${JSON.stringify(import.meta.resolve('cistron'))};
       export const own = ({ fault }) => ({
         ...builtIn.tinygp({ populationSize: 30 }),
         until: () => (fault === 'exit' ? process.exit(3) : fault ? fault.no.such : undefined),
       });`,
    );
    const own = (name, fault) => ({
      name,
      module: pathToFileURL(at('own.mjs')).href,
      algorithm: 'own',
      options: { fault },
    });
    const plan = {
      ...PLAN,
      seeds: 1,
      configurations: [own('a', 'throw'), own('b', 'exit'), own('c'), small],
    };
    const runs = await all(experiment(plan, { threads: 1 }).pipe(map(({ run }) => run)));
    expect(runs.map(({ error }) => error)).toEqual([
      expect.stringContaining('such'),
      expect.stringContaining('died'),
      undefined,
      undefined,
    ]);
    expect(runs[2].formula).toBe(runs[3].formula);
    expect(runs[3].history.at(-1).evaluations).toBe(200);
    expect((await runsTable(runs)).array('configuration')).toEqual(['a', 'b', 'c', 'tinygp']);
  });

  test.each([
    [{ seed: 3 }, 'In the plan, "seed" is unknown. Did you mean "seeds"?'],
    [{ problems: ['nguyen7'] }, 'Problem 1 of the plan must be one of'],
    [{ configurations: [small, small] }, '"configurations" has two named "tinygp"'],
    [
      { configurations: [{ algorithm: 'osgp', options: { iterations: -1 } }] },
      'In configuration 1 of the plan: In the options, "iterations"',
    ],
    [{ configurations: [{ algorithm: 'gsgp' }] }, 'whose genomes are formulas'],
    [{ budget: {} }, 'There is no "budget"'],
  ])('%j is refused', (change, message) =>
    expect(all(experiment({ ...PLAN, ...change }))).rejects.toThrow(message),
  );

  test("the command goes on after a kill, joins another tool's runs, and keeps names as text", async () => {
    const name = '=<b>&_%';
    writeFileSync(
      at('theirs.csv'),
      'problem;configuration;seed;testR2\nnguyen-1;other;1;0,5\nnguyen-1;other;2;NA\n',
    );
    const plan = {
      ...PLAN,
      seeds: 8,
      others: ['theirs.csv'],
      configurations: [small, { ...small, name, budget: { evaluations: 3000 } }],
    };
    writeFileSync(at('plan.json'), `// typed by hand\n${JSON.stringify(plan).replace(/}$/, ',}')}`);
    const words = ['experiment', at('plan.json'), '--out', at('out'), '--threads=1'];
    const saved = () => globSync(at('out/runs/*.json'));
    const killed = spawn(process.execPath, [MAIN, ...words]);
    await expect.poll(() => saved().length, { timeout: 30_000, interval: 10 }).toBeGreaterThan(0);
    killed.kill('SIGKILL');
    await once(killed, 'exit');
    const [first] = saved();
    const { mtimeMs } = statSync(first);
    const { summary } = JSON.parse(cistron(...words, '--json').stdout);
    expect([saved().length, statSync(first).mtimeMs]).toEqual([16, mtimeMs]);
    expect(
      summary.map(({ configuration, runs, comparison }) => [configuration, runs, comparison?.isPaired]),
    ).toEqual([
      ['tinygp', 8, undefined],
      [name, 8, true],
      ['other', 2, false],
    ]);
    const read = (file) => readFileSync(at(`out/${file}`), 'utf8');
    expect(read('runs.csv').trim().split('\n')).toHaveLength(19);
    expect(read('runs.csv')).toContain(`'${name}`);
    expect(read('summary.tex')).toContain('\\&\\_\\%');
    for (const file of ['report.html', 'charts/1-nguyen-1.svg'])
      expect(read(file)).toContain('=&lt;b&gt;&amp;_%');
  });
});

test.each([
  ['nguyen-1,tinygp,1,0.5', 'has the name "tinygp"'],
  ['nguyen-1,other,1,95', 'above 1'],
  ['nguyen-2,other,1,0.5', 'no problem of the plan'],
  ['nguyen-1,other,1,0.5\nNguyen-1,other,1,0.6', 'Run 2 of'],
])("another tool's %j is refused", async (rows, message) => {
  const table = await readTable(new Blob([`problem,configuration,seed,testR2\n${rows}`]), {
    verbatim: ['problem', 'configuration'],
  });
  expect(() => outsideRuns([table], PLAN)).toThrow(message);
});

describe('tuning', () => {
  const parameters = {
    rate: { low: 1e-3, high: 10, log: true },
    depth: { low: 1, high: 9, integer: true },
    kind: { values: ['a', 'b', 'c'] },
  };
  const bowl = ({ rate, depth, kind }) =>
    Math.log10(rate / 0.1) ** 2 + (depth - 6) ** 2 / 9 + (kind === 'b' ? 0 : 2);
  const QUICK = { parameters, surrogateEvaluations: 200 };

  test('finds the optimum of a function without variance, within its budget and its repeats', async () => {
    const { best, runs } = await lastValueFrom(tune(bowl, { ...QUICK, runs: 50, maxRepeats: 2 }));
    expect([best.setting.kind, best.mean < 0.15, runs.length]).toEqual(['b', true, 50]);
    expect(
      Math.max(
        ...Map.groupBy(runs, ({ point }) => `${point}`)
          .values()
          .map(({ length }) => length),
      ),
    ).toBe(2);
    const tenths = runs.slice(0, 20).map(({ setting }) => Math.floor(2.5 * Math.log10(setting.rate / 1e-3)));
    expect(new Set(tenths).size).toBe(10);
  });

  test.each([
    ['kriging', () => 1],
    ['linear', () => 1],
    ['kriging', async (setting) => (setting.kind === 'a' ? Number.NaN : bowl(setting))],
    ['linear', bowl],
  ])('%s copes with flat and failing functions %#', async (surrogate, response) => {
    const { best, runs } = await lastValueFrom(tune(response, { ...QUICK, surrogate, runs: 32 }));
    expect([Number.isFinite(best.mean), runs.length]).toEqual([true, 32]);
  });

  test.each([
    [
      { parameters: { populationSize: { low: 5, high: 2 } } },
      'In the parameter "populationSize", "high" must be a number above 5',
    ],
    [{ parameters: { recombination: { low: 0, high: 2 } } }, '"recombination" must be a number from 0 to 1'],
    [{ runs: 5 }, '"runs" must be at least the 20'],
  ])('%j is refused', (change, message) => {
    const plan = {
      problem: 'nguyen-1',
      configuration: small,
      budget: PLAN.budget,
      parameters: { recombination: { low: 0, high: 1 } },
      ...change,
    };
    return expect(all(tuneAlgorithm(plan))).rejects.toThrow(message);
  });

  test('a setting that never gave a number is not the best, even on a plateau', async () => {
    const { best } = await lastValueFrom(
      tune(({ x }) => (x < 0.5 ? Number.NaN : 3), { parameters: { x: { low: 0, high: 1 } }, runs: 30 }),
    );
    expect(best.setting.x).toBeGreaterThanOrEqual(0.5);
  });

  test('the levels of one factor have an effect if their repeats agree', () => {
    const points = [0, 1, 2, 0, 1, 2].map((level) => [level]);
    const data = { factors: [{ name: 'a', levels: 3 }], points, values: [0, 10, 20, 0.1, 10.2, 19.9] };
    expect(anova(data, stepwise(data).terms)[0]).toMatchObject({
      term: 'a',
      degrees: 2,
      p: expect.closeTo(0, 4),
    });
  });

  test('the command tunes an algorithm, and writes its runs and its report', () => {
    const own = { recombination: { low: 0, high: 1 }, tournamentSize: { values: [1, 4] } };
    writeFileSync(
      at('tune.json'),
      JSON.stringify({
        problem: 'nguyen-1',
        configuration: small,
        budget: PLAN.budget,
        parameters: own,
        runs: 26,
      }),
    );
    expect(cistron('tune', at('tune.json'), '--out', at('tuned'), '--threads=1').stdout).toMatch(
      /residuals.*\{"recombination":/s,
    );
    expect(readFileSync(at('tuned/runs.csv'), 'utf8').trim().split('\n')).toHaveLength(27);
    expect(readFileSync(at('tuned/report.html'), 'utf8').match(/<svg/g)).toHaveLength(5);
  });
});

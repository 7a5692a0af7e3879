// biome-ignore-all lint/suspicious/noFocusedTests: `fit` is our function, not a focused `it`.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  evolve,
  fit,
  fitStream,
  InputError,
  Model,
  parse,
  problem,
  Random,
  vocabulary,
  WorkerError,
} from 'cistron';
import * as fc from 'fast-check';
import { lastValueFrom, take, tap } from 'rxjs';
import { afterAll, describe, expect, test } from 'vitest';
import { dying } from './property/fixtures/dying-search.js';

const MAIN = 'dist/cli/bundle/main.js';
const folder = mkdtempSync(join(tmpdir(), 'cistron-'));
afterAll(() => rmSync(folder, { recursive: true }));
const at = (name) => join(folder, name);

const noise = new Random(1);
const table = Array.from({ length: 80 }, (_, x) => ({ x, y: Math.sin(x / 9) + noise.normal() / 5 }));
const csv = `x,y\n${table.map(({ x, y }) => `${x},${y}\n`).join('')}`;
writeFileSync(at('data.csv'), csv);

const outcome = ({ seconds: _, resumedFrom: __, ...rest }) => JSON.stringify(rest);
const cistron = (words, input) => spawnSync(process.execPath, [MAIN, ...words], { encoding: 'utf8', input });
const GP = ['gp', '--dataset', at('data.csv'), '--target=y', '--population-size=50', '--pool-size=50'];

describe('checkpoints', () => {
  test('unsubscribing saves, and the run then ends as an unbroken one, on other threads', async () => {
    const options = { evaluations: 6000, threads: 1 };
    await lastValueFrom(fitStream(table, { ...options, checkpointFile: at('a') }).pipe(take(6)));
    const resumed = await fit(table, { ...options, threads: 2, resume: at('a') });
    expect(resumed.resumedFrom).toBe(5);
    expect(outcome(resumed)).toBe(outcome(await fit(table, options)));
  });

  test.each([
    [table, { seed: 2 }, 'its setting "seed" was 1, and is now 2'],
    [table, { symbols: ['add'] }, 'its setting "symbols"'],
    [table.with(7, { x: 7, y: 0 }), {}, 'other data'],
  ])('one of another run is refused and left as it is %#', async (rows, options, message) => {
    await fit(table, { generations: 1, threads: 1, checkpointFile: at('b') });
    const before = readFileSync(at('b'), 'utf8');
    await expect(fit(rows, { ...options, resume: at('b'), checkpointFile: at('b') })).rejects.toThrow(
      message,
    );
    expect(readFileSync(at('b'), 'utf8')).toBe(before);
  });

  test('starting again destroys neither a longer run nor another one', async () => {
    const options = { threads: 1, checkpointFile: at('kept') };
    await fit(table, { ...options, generations: 3 });
    const before = readFileSync(at('kept'), 'utf8');
    await fit(table, { ...options, generations: 1 });
    await expect(fit(table, { ...options, generations: 1, seed: 2 })).rejects.toThrow('would destroy it');
    expect(readFileSync(at('kept'), 'utf8')).toBe(before);
  });

  test('a save that fails costs no result', async () => {
    mkdirSync(at('gone'));
    const run = fitStream(table, { generations: 3, threads: 1, checkpointFile: at('gone/c') });
    const last = await lastValueFrom(
      run.pipe(tap(() => rmSync(at('gone'), { recursive: true, force: true }))),
    );
    expect(last.result()).toMatchObject({
      generations: 3,
      checkpointFailure: expect.stringContaining('no such folder'),
    });
  });

  test.skipIf(process.platform === 'win32')('kills at random moments change nothing', async () => {
    const flags = [...GP, '--generations=400', '--threads=1', '--json', '--quiet'];
    const saving = [...flags, '--checkpoint-interval=1', '--checkpoint-file', at('killed')];
    const random = new Random(2);
    for (let kills = 0; kills < 3; kills++) {
      const child = spawn(process.execPath, [
        MAIN,
        ...saving,
        ...(kills ? ['--resume', at('killed')] : ['--seed=3']),
      ]);
      const closed = once(child, 'close');
      while (!existsSync(at('killed'))) await sleep(10);
      await sleep((kills ? 250 : 0) + random.below(200));
      child.kill('SIGKILL');
      await closed;
    }
    const [resumed, unbroken] = [['--resume', at('killed')], ['--seed=3']].map((more) =>
      JSON.parse(cistron([...flags, ...more]).stdout),
    );
    expect(resumed.resumedFrom).toBeGreaterThanOrEqual(0);
    expect(outcome(resumed)).toBe(outcome(unbroken));
  });
});

describe('a worker that dies', () => {
  const worker = new URL('./property/fixtures/dying-search.js', import.meta.url);
  function run(life, count, options) {
    const deaths = new Int32Array(new SharedArrayBuffer(4)).fill(count);
    return [
      evolve(dying({ life, deaths }), { problem: problem(table), generations: 30, ...options }),
      deaths,
    ];
  }

  test('has its chunks run again, with the same result', async () => {
    const [broken, deaths] = run(100, 2, { worker, threads: 1, offload: true });
    expect((await lastValueFrom(broken)).state).toEqual((await lastValueFrom(run(100, 0)[0])).state);
    expect(deaths[0]).toBeLessThan(0);
  });

  test('again and again ends the run with an error, after the best so far', async () => {
    const snapshots = [];
    const [broken] = run(100, 99, { worker, threads: 1, offload: true });
    await expect(lastValueFrom(broken.pipe(tap((each) => snapshots.push(each))))).rejects.toThrow(
      WorkerError,
    );
    expect(snapshots.at(-1)).toMatchObject({ stopReason: 'failed', best: snapshots.at(-2).best });
  });
});

describe.skipIf(process.platform === 'win32')('the command', () => {
  test('prints and saves its best on SIGTERM', async () => {
    const files = ['--checkpoint-file', at('term'), '--out', at('term.json')];
    const child = spawn(process.execPath, [MAIN, 'fit', at('data.csv'), '--timelimit=60', ...files]);
    await once(child.stderr, 'data');
    child.kill('SIGTERM');
    expect(await once(child, 'close')).toEqual([143, null]);
    expect(Model.fromJSON(JSON.parse(readFileSync(at('term.json'), 'utf8'))).target).toBe('y');
  });

  test('still writes its files when its reader leaves', async () => {
    const child = spawn(process.execPath, [MAIN, ...GP, '--generations=50', '--pareto-front', at('front')]);
    child.stdout.destroy();
    child.stderr.destroy();
    expect(await once(child, 'close')).toEqual([0, null]);
    expect(JSON.parse(readFileSync(at('front'), 'utf8')).length).toBeGreaterThan(0);
  });

  test('reads standard input, and says what it read', () => {
    const { status, stderr } = cistron(
      ['fit', '-', '--generations=0', '--target=Y'],
      csv.replace('\n3,', '\nNA,'),
    );
    expect([status, stderr]).toEqual([
      0,
      'Read 80 rows from standard input: target y, 1 input (x); 1 row with a missing cell.\n',
    ]);
  });

  test.each([
    [['--checkpoint-file', at('data.csv')], 'would destroy it'],
    [['--checkpoint-file', at('same'), '--out', at('same')], 'would destroy it'],
    [['--checkpoint-file', at('no/where')], 'there is no such folder'],
    [['--resume', at('data.csv')], 'it is damaged, or no checkpoint'],
  ])('refuses %j before the search', (words, message) => {
    expect(cistron(['fit', at('data.csv'), ...words])).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });
});

describe('any input gives a value or a clear error', () => {
  const unlessRefused = async (act) => {
    try {
      return await act();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  };
  /** A document with one part, at any depth, replaced by any JSON value or cut out. */
  const damage = fc.tuple(
    fc.array(fc.nat(), { maxLength: 7, size: 'max' }),
    fc.option(fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.integer()), { nil: undefined }),
  );
  function damaged(value, [[step, ...path], part]) {
    const keys = Object.keys(value instanceof Object ? value : {});
    if (step === undefined || keys.length === 0) return part;
    const key = keys[step % keys.length];
    return Object.assign(structuredClone(value), { [key]: damaged(value[key], [path, part]) });
  }

  test('formulas', () => {
    const pieces = fc.constantFrom(...'x 1 1e999 . + - * / ^ ( ) , ` sin fmin pi é'.split(' '), ' ');
    const nested = fc
      .tuple(fc.constantFrom('(', '-', 'sin(', 'x^', 'x+'), fc.constantFrom(1900, 200_000))
      .map(([open, count]) => `${open.repeat(count)}x`);
    const formulas = fc.oneof(
      { weight: 40, arbitrary: fc.array(pieces).map((all) => all.join('')) },
      { weight: 1, arbitrary: nested },
    );
    return fc.assert(
      fc.property(formulas, async (text) => {
        const formula = await unlessRefused(() => new Model(parse(text, vocabulary(['x'])), 'y').formula);
        expect(formula?.length ?? 1).toBeGreaterThan(0);
      }),
      { numRuns: 500 },
    );
  });

  test('models', async () => {
    const saved = JSON.parse(
      JSON.stringify((await fit(table, { generations: 0, threads: 1, maxSize: 5 })).model),
    );
    await fc.assert(
      fc.property(damage, async (change) => {
        const values = await unlessRefused(
          () => Model.fromJSON(damaged(saved, change)).predictionIntervals(table).prediction,
        );
        expect(values?.length ?? 80).toBe(80);
      }),
      { numRuns: 500 },
    );
  });

  test('checkpoints, and a changed one never resumes', async () => {
    const algorithm = dying({});
    const options = { problem: problem(table), generations: 0 };
    const { state } = await lastValueFrom(evolve(algorithm, { ...options, checkpointFile: at('whole') }));
    const saved = JSON.parse(readFileSync(at('whole'), 'utf8'));
    await fc.assert(
      fc.property(damage, fc.boolean(), async ([path, part], isInState) => {
        writeFileSync(
          at('fuzzed'),
          JSON.stringify(damaged(saved, [isInState ? [4, ...path] : path, part])) ?? '',
        );
        const resumed = await unlessRefused(() =>
          lastValueFrom(evolve(algorithm, { ...options, resume: at('fuzzed') })),
        );
        if (resumed) expect(resumed.state).toEqual(state);
      }),
      { numRuns: 150 },
    );
  });
});

test.skipIf(process.platform === 'win32')(
  'a write that is cut short fails, and leaves the old file whole',
  () => {
    const path = `${mkdtempSync(`${tmpdir()}/cistron-`)}/model.json`;
    writeFileSync(path, 'old');
    const script = `import { files } from '#files'; process.on('SIGXFSZ', () => {}); files.writer(process.argv[1])('x'.repeat(20000));`;
    const { stderr } = spawnSync(
      'sh',
      ['-c', 'ulimit -f 4; exec "$@"', 'sh', process.execPath, '--input-type=module', '-e', script, path],
      { encoding: 'utf8' },
    );
    expect([stderr, readFileSync(path, 'utf8')]).toEqual([expect.stringContaining('Cannot write'), 'old']);
  },
);

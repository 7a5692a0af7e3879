import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Model, parse, parseCsv, vocabulary } from 'cistron';
import { afterAll, describe, expect, test } from 'vitest';
import { threeDigits } from '../dist/cli/gp/three-digits.js';

const MAIN = 'dist/cli/bundle/main.js';
const PENDULUM = 'examples/pendulum.csv';
const GP = ['gp', '--dataset', PENDULUM, '--target', 'period'];

const folder = mkdtempSync(join(tmpdir(), 'cistron-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const cistron = (...words) => spawnSync(process.execPath, [MAIN, ...words], { encoding: 'utf8' });
const json = (...words) => JSON.parse(cistron(...words, '--json').stdout);

const scatter = Array.from({ length: 200 }, (_, row) => `${row},${(row * row * 7919) % 211}\n`);
const patternless = file('patternless.csv', `x,y\n${scatter.join('')}`);

describe('fit', () => {
  test("finds the pendulum's law with no option", () => {
    const { status, stdout, stderr } = cistron('fit', PENDULUM, '--quiet');
    expect([status, stderr]).toEqual([0, '']);
    expect(stdout).toContain('period = 2 * pi * sqrt(length / gravity)');
    expect(stdout).toMatch(/^train {2}R² 1\.000000/m);
  });

  test('saves a model that predict and score read, front and all', () => {
    const out = join(folder, 'model.json');
    const { formula, front } = json('fit', PENDULUM, '--generations', '1', '--out', out);
    expect(cistron('predict', out, PENDULUM).stdout.trim().split('\n')).toHaveLength(61);
    expect(json('score', out, PENDULUM, '--pick', '0')).toMatchObject({ r2: front[0].train.r2 });
    expect(Model.fromJSON(JSON.parse(readFileSync(out, 'utf8'))).formula).toBe(formula);
  });

  test('passes its flags on', () => {
    const flags = '--target length --exclude gravity --train 0:40 --symbols mul --maxlength 3 --seed 5';
    const result = json('fit', PENDULUM, ...flags.split(' '), '--generations=2', '--test-file', PENDULUM);
    expect(result).toMatchObject({ train: { rows: 40 }, test: { rows: 60 }, seed: 5, generations: 2 });
    expect(result.formula).toContain('period');
    expect(result.formula).not.toContain('gravity');
    expect(result.length).toBeLessThanOrEqual(3);
  });

  test('counts start-up in its time limit', () => {
    const { stopReason, generations, seconds } = json('fit', patternless, '--timelimit', '0.01');
    expect({ stopReason, generations }).toEqual({ stopReason: 'timelimit', generations: 0 });
    expect(seconds).toBeGreaterThan(0.01);
  });

  test("shows the control characters in a column's name as text", () => {
    const hostile = file('escape.csv', '\x1b[2Jx,\x9by\n1,2\n2,4\n3,6\n');
    const { stdout } = cistron('fit', hostile, '--generations', '0');
    expect(stdout).toContain('\\u001b[2Jx');
    expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  });
});

describe('gp', () => {
  const flags = [...GP, '--seed', '3', '--generations', '2', '--female-selector', 'tournament:3'];

  test("prints Operon's table, then the formula that --json reports", () => {
    const [header, ...lines] = cistron(...flags)
      .stdout.trimEnd()
      .split('\n');
    const result = json(...flags);
    expect(header).toBe(
      'iteration    r2_tr    r2_te   mae_tr   mae_te  nmse_tr  nmse_te best_fit  avg_fit best_len  avg_len ' +
        'eval_cnt res_eval jac_eval opt_time       seed  sort_ms elapsed ',
    );
    expect(lines).toHaveLength(4);
    expect(lines[2].trim().split(/ +/).slice(0, 3)).toEqual([
      '2',
      threeDigits(result.train.r2),
      threeDigits(result.test.r2),
    ]);
    expect(lines[3]).toBe(result.formula);
    expect(result).toMatchObject({ train: { rows: 40 }, test: { rows: 20 }, evaluations: 3000 });
  });

  test('nsgp writes a front whose formulas are in the units of the file, shuffled and standardised or not', () => {
    const path = join(folder, 'front.json');
    const words =
      '--generations 3 --train 0:60 --shuffle --standardize --model-selection mdl --iterations 1 --pool-size 100';
    const { formula } = json('nsgp', ...GP.slice(1), ...words.split(' '), '--pareto-front', path);
    const front = JSON.parse(readFileSync(path, 'utf8'));
    expect(front.map(({ expression }) => expression)).toContain(formula);
    const table = parseCsv(readFileSync(PENDULUM, 'utf8'));
    for (const { expression, r2_train } of front) {
      const model = new Model(parse(expression, vocabulary(['length', 'gravity'])), 'period');
      expect(model.score(table).r2).toBeCloseTo(r2_train, 9);
    }
  });

  test('lists its symbols', () => {
    const { stdout } = cistron('gp', '--show-primitives', '--enable-symbols=exp', '--disable-symbols=div');
    expect(stdout).toMatch(/^div +false.*^exp +true/ms);
  });

  test('writes numbers as C does', () => {
    const values = [0, 0.5, 50, 100, 999.6, -0.000207, 1.5e-5, 1 / 0, Number.NaN];
    expect(values.map(threeDigits).join(' ')).toBe(
      '0.00 0.500 50.0 100. 1.00e+03 -0.000207 1.50e-05 inf nan',
    );
  });

  // Windows cannot send SIGINT to another process.
  test.skipIf(process.platform === 'win32')('prints the best so far on Ctrl-C', async () => {
    const child = spawn(process.execPath, [MAIN, ...GP, '--generations=999999', '--evaluations=1e12']);
    let output = '';
    child.stdout.on('data', (text) => {
      output += text;
    });
    await once(child.stdout, 'data');
    child.kill('SIGINT');
    expect(await once(child, 'close')).toEqual([130, null]);
    expect(output.trimEnd().split('\n').at(-1)).toMatch(/length|gravity/);
  });
});

test.each([[[]], [['fit']], [['gp']], [['nsgp']]])('the help of %j has an example', (words) => {
  expect(cistron(...words, '--help')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Example:'),
  });
});

test.each([
  ['Cannot read absent.csv: there is no such file.', ['fit', 'absent.csv']],
  ['--decimal must say "." or ","', ['fit', file('marks.csv', 'x;y\n1,234;2\n2,345;3\n')]],
  ['column "x": "2 kg" is not a number', ['fit', file('word.csv', 'x,y\n1,2\n2 kg,3\n3,4\n')]],
  ['Did you mean "period"?', ['fit', PENDULUM, '--target', 'perod']],
  ['--maxlength must be a whole number', ['fit', PENDULUM, '--maxlength', '0']],
  ['--timelimit must be a number above 0, not "soon".', ['fit', PENDULUM, '--timelimit', 'soon']],
  ["unknown option '--sed'", ['fit', PENDULUM, '--sed', '1']],
  ['--target is required.', ['gp', '--dataset', PENDULUM]],
  ['--male-selector needs a whole number of at least 1', [...GP, '--male-selector', 'tournament:0']],
  ['--creator must name one of btc', [...GP, '--creator', 'half']],
  ['--mutators must name one of', [...GP, '--mutators', 'onepoint,twopoint']],
  ["unknown option '--jit'", [...GP, '--jit']],
  ['is an input', [...GP, '--pareto-front', PENDULUM]],
  ['--objective must be one of', [...GP, '--objective', 'best']],
  ['No symbol "cosine".', [...GP, '--disable-symbols', 'cosine']],
])('bad input gets one line and status 2: %s', (message, words) => {
  const { status, stdout, stderr } = cistron(...words);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/^error: .*\n$/);
  expect(stderr).toContain(message);
});

import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineFunction, exportFormula, Model, parse, vocabulary } from 'cistron';
import { afterAll, expect, test } from 'vitest';

const words = vocabulary(
  ['x', 'two\nlines', 'nul\0'],
  [defineFunction('twice(a) = a + a'), defineFunction('opaque', (a) => a)],
);
const modelOf = (text) => new Model(parse(text, words), 'y');
const nested = (depth) => `${'twice('.repeat(depth)}x${')'.repeat(depth)}`;

const folder = mkdtempSync(join(tmpdir(), 'cistron-'));
afterAll(() => rmSync(folder, { recursive: true }));

test.each([
  ['opaque(x)', 'c', 'The function "opaque" is written in JavaScript'],
  ['x', 'fortran', 'No format "fortran". Choose one of js, python'],
  ['`nul\0`', 'sql', 'SQL has no way to write'],
  [nested(11), 'excel', 'can have 8192 characters'],
  [nested(40), 'js', 'over 1000000 characters'],
])('refuses %j as %s', (text, format, message) => {
  expect(() => exportFormula(modelOf(text), format)).toThrow(message);
});

test('JavaScript never reads a missing cell as 0, and names a missing column', async () => {
  const source = exportFormula(modelOf('twice(x) + 1'), 'js');
  const { predict } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  expect([2, '2', '', null, 'NA'].map((x) => predict({ x }))).toEqual([
    5,
    5,
    Number.NaN,
    Number.NaN,
    Number.NaN,
  ]);
  expect(() => predict({ X: 1 })).toThrow('no column "x"');
});

test('the command prints the export as it is, and refuses a member that the front lacks', () => {
  const model = new Model(parse('x / `two\nlines`', vocabulary(words.variables)), 'y');
  const path = join(folder, 'model.json');
  writeFileSync(path, JSON.stringify(model));
  const cistron = (...flags) =>
    spawnSync(process.execPath, ['dist/cli/bundle/main.js', 'export', path, ...flags], { encoding: 'utf8' });
  expect(cistron('--format', 'sql')).toMatchObject({ status: 0, stdout: `${exportFormula(model, 'sql')}\n` });
  expect(cistron('--format', 'sql', '--pick', '9')).toMatchObject({ status: 2, stdout: '' });
});

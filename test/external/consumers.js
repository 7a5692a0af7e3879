// Each consumer runs exports on rows by the real program, and gives a list of values for each export.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'cistron-'));
afterAll(() => rmSync(folder, { recursive: true }));

const write = (name, text) => writeFileSync(join(folder, name), text);
const run = (program, args, input) =>
  execFileSync(program, args, { cwd: folder, input, encoding: 'utf8', stdio: 'pipe' });
const runPython = (script, job) =>
  run(process.env.PYTHON ?? 'python3', ['-W', 'error', '-c', script], JSON.stringify(job));

const number = (text) => Number(text.replace(/^(-?)inf$/i, '$1Infinity'));
const table = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/[ ,|]/).map(number));

function js(sources, names, rows) {
  for (const [at, source] of sources.entries()) write(`m${at}.mjs`, source);
  const script = `
    const [count, names, rows] = JSON.parse(fs.readFileSync(0, 'utf8'));
    const objects = rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at]])));
    (async () => {
      for (let at = 0; at < count; at++) console.log(objects.map((await import('./m' + at + '.mjs')).predict).join(' '));
    })();`;
  return table(run(process.execPath, ['-e', script], JSON.stringify([sources.length, names, rows])));
}

const python = (values) => (sources, names, rows) => {
  const script = `
import json, sys, numpy
sources, names, rows = json.load(sys.stdin)
for source in sources:
    exec(source)
    print(*${values})`;
  return table(runPython(script, [sources, names, rows]));
};

const onScalars = python('[predict(dict(zip(names, row))) for row in rows]');
const onArrays = python('numpy.broadcast_to(predict(dict(zip(names, zip(*rows)))), len(rows))');

function c(sources, names, rows) {
  const bytes = (name) => `(const char[]){${[...Buffer.from(name), 0].map((byte) => `(char)${byte}`)}}`;
  const own = ['predict', 'predict_inputs', 'predict_target', 'minimum', 'maximum', 'power'];
  const cellOf = (value, at) =>
    typeof value === 'string'
      ? `predict_level(${at}, ${bytes(value)})`
      : value === null
        ? 'NAN'
        : Number(value);
  const data = `double rows[][${names.length}] = {${rows.map((row) => `{${row.map(cellOf)}}`)}};`;
  const renamed = (source, at) =>
    [
      ...own.map((name) => `#define ${name} ${name}${at}`),
      source,
      ...own.map((name) => `#undef ${name}`),
    ].join('\n');
  write(
    'all.c',
    `#include <stdio.h>
#include <string.h>
${sources.map(renamed).join('\n')}
const char *names[] = {${names.map(bytes)}};
void show(double (*predict)(const double *), const char *const *inputs) {
  ${data}
  for (int row = 0; row < ${rows.length}; row++) {
    double x[${names.length}] = {0};
    for (int i = 0; inputs[i]; i++)
      for (int j = 0; j < ${names.length}; j++) if (!strcmp(inputs[i], names[j])) x[i] = rows[row][j];
    printf("%.17g ", predict(x));
  }
  puts("");
}
int main(void) { ${sources.map((_, at) => `show(predict${at}, predict_inputs${at});`).join('\n')} }
`,
  );
  run('cc', ['-std=c99', '-pedantic', '-Wall', '-Wextra', '-Werror', 'all.c', '-lm', '-o', 'all']);
  return table(run(join(folder, 'all'), []));
}

/** SymPy has no overflow, and would labour for ever on rows that are not `wanted`. */
function sympy(sources, names, rows, wanted) {
  const script = `
import json, sys, sympy
sources, names, rows, wanted = json.load(sys.stdin)
def value(source, row):
    numbers = {sympy.Symbol(name): sympy.Float(cell, 60) if cell else sympy.S.Zero for name, cell in zip(names, row)}
    return float(sympy.sympify(source).xreplace(numbers))
for source, wants in zip(sources, wanted):
    print(*(value(source, row) if want else "nan" for row, want in zip(rows, wants)))`;
  return table(runPython(script, [sources, names, rows, wanted]));
}

function excel(sources, names, rows) {
  const escaped = (text) => text.replace(/[<>&\r\n]/g, (special) => `&#${special.charCodeAt(0)};`);
  const cell = (row, column, text, type) =>
    `<gnm:Cell Row="${row}" Col="${column}"${type ? ` ValueType="${type}"` : ''}>${escaped(text)}</gnm:Cell>`;
  // Each row has a sheet of its own, where it is row 2 and the formulas stand below it.
  const sheets = rows.map((row, at) => {
    const cells = [
      ...names.map((name, column) => cell(0, column, name, 60)),
      ...row.map((value, column) =>
        value === null
          ? ''
          : cell(
              1,
              column,
              typeof value === 'boolean' ? String(value).toUpperCase() : String(value),
              { boolean: 20, number: 40, string: 60 }[typeof value],
            ),
      ),
      ...sources.map((source, line) => cell(2 + line, 0, source)),
    ];
    return `<gnm:Sheet><gnm:Name>s${at}</gnm:Name><gnm:Cells>${cells.join('\n')}</gnm:Cells></gnm:Sheet>`;
  });
  const index = rows.map((_, at) => `<gnm:SheetName>s${at}</gnm:SheetName>`).join('');
  write(
    'book.gnumeric',
    `<?xml version="1.0" encoding="UTF-8"?>
<gnm:Workbook xmlns:gnm="http://www.gnumeric.org/v10.dtd"><gnm:SheetNameIndex>${index}</gnm:SheetNameIndex><gnm:Sheets>${sheets.join('')}</gnm:Sheets></gnm:Workbook>`,
  );
  run('ssconvert', ['--recalc', '-S', '-O', 'format=raw separator=,', 'book.gnumeric', 'sheet%n.txt']);
  const columns = rows.map((_, at) =>
    table(readFileSync(join(folder, `sheet${at}.txt`), 'utf8')).slice(-sources.length),
  );
  return sources.map((_, line) => columns.map((column) => column[line][0]));
}

function sql(sources, names, rows) {
  // Columns without a type keep whole numbers as integers.
  const script = `.nullvalue nan
CREATE TABLE data (${names.map((name) => `"${name.replaceAll('"', '""')}"`)});
INSERT INTO data VALUES ${rows.map((row) => `(${row.map((value) => (typeof value === 'number' ? value : value === null ? 'NULL' : `'${String(value).replaceAll("'", "''")}'`))})`)};
${sources.join('\n')}`;
  const values = table(run('sqlite3', ['-bail', ':memory:'], script)).flat();
  return sources.map((_, at) => values.slice(at * rows.length, (at + 1) * rows.length));
}

export const consumers = { js, python: onScalars, 'python on arrays': onArrays, c, sympy, excel, sql };

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseCsv, Random } from 'cistron';

const folder = mkdtempSync(join(tmpdir(), 'cistron-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

export const scratch = (name) => join(folder, name);

/** Writes an object of columns as CSV, and gives the file's path. */
export function written(columns, name = 'table.csv') {
  const all = Object.values(columns);
  const lines = Array.from(all[0], (_, row) => all.map((values) => values[row]).join());
  writeFileSync(scratch(name), `${Object.keys(columns)}\n${lines.join('\n')}\n`);
  return scratch(name);
}

export function columnsIn(path) {
  const frame = parseCsv(readFileSync(path, 'utf8'));
  return Object.fromEntries(frame.names.map((name) => [name, frame.numbers(name)]));
}

export const mapColumns = (columns, change) =>
  Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, change(values, name)]));

/** The same rows in an order that is drawn from the seed. */
export function shuffled(columns, seed) {
  const order = new Random(seed).permutation(Object.values(columns)[0].length);
  return mapColumns(columns, (values) => Float64Array.from(order, (row) => values[row]));
}

/** A noisy rational and periodic function of the first five inputs. Any others are idle. */
export function generated(rows, inputs = 6) {
  const random = new Random(1);
  const x = Array.from({ length: inputs }, () =>
    new Float64Array(rows).map(() => Math.round(5e5 + 25e5 * random.uniform()) / 1e6),
  );
  const y = x[0].map(
    (a, row) => (a * x[1][row]) / (x[2][row] + x[3][row]) + Math.sin(x[4][row]) + 0.05 * random.normal(),
  );
  return { ...Object.fromEntries(x.map((values, at) => [`x${at + 1}`, values])), y };
}

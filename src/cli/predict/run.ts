import { once } from 'node:events';
import { csvLines } from '../../data/files/csv-lines.js';
import { matching, notesOn } from '../../data/frame.js';
import type { IntervalOptions } from '../../model/uncertainty.js';
import { count } from '../../studio/views/figures.js';
import { properFraction } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { InputError } from '../../validation/input-error.js';
import { readModels, type Which } from '../read-model.js';
import { apart, readTableAt } from '../read-table.js';
import { print, printable } from '../terminal.js';
import { predictedByAll } from './columns.js';

const BATCH_ROWS = 4096;

interface Options extends IntervalOptions, Which {
  readonly keep?: readonly string[];
  readonly interval?: boolean;
  readonly quiet?: boolean;
}

async function write(rows: (string | number)[][]): Promise<void> {
  const { stdout } = process;
  const lines = csvLines(rows);
  if (!stdout.write(stdout.isTTY ? lines.split('\n').map(printable).join('\n') : lines))
    await once(stdout, 'drain');
}

export async function run(modelPath: string, path: string, options: Options): Promise<void> {
  const [reading, { pick, target, keep = [], interval, quiet, ...bounds }] = apart(options);
  const [stray] = Object.keys(bounds);
  if (stray && !interval) throw new InputError(`--${stray} shapes the intervals. Add --interval.`);
  if (bounds.level !== undefined) decode(properFraction, bounds.level, '--level');
  const models = readModels(modelPath, { pick, target });
  const frame = await readTableAt(path, { ...reading, verbatim: keep, everyRow: true });
  const { columns: results, warnings } = predictedByAll(models, frame, interval ? bounds : undefined);
  const kept = [...new Set(keep.map((name) => frame.nameOf(name)))];
  const clash = kept.find((name) => Object.hasOwn(results, name));
  if (clash)
    throw new InputError(`The output has its own column "${clash}", so --keep cannot copy one. Rename it.`);

  const columns = [...kept.map((name) => frame.remarks.verbatim?.get(name) ?? []), ...Object.values(results)];
  await write([[...kept, ...Object.keys(results)]]);
  for (let start = 0; start < frame.rows; start += BATCH_ROWS) {
    const length = Math.min(BATCH_ROWS, frame.rows - start);
    await write(Array.from({ length }, (_, at) => columns.map((cells) => cells[start + at])));
  }

  if (quiet) return;
  print(process.stderr, [
    ...notesOn(
      frame,
      [...new Set(models.flatMap(({ inputs }) => inputs))].filter(
        (name) => matching(name, frame.names) !== undefined,
      ),
    ),
    ...warnings.flatMap(([rows, what]) =>
      rows > 0 ? `${count(rows)} of ${count(frame.rows)} rows ${what}.` : [],
    ),
  ]);
}

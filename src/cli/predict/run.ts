import { once } from 'node:events';
import { csvLines, parseCsv, textColumns } from '../../data/csv.js';
import { confidenceLevel, type IntervalOptions } from '../../model/uncertainty.js';
import { decode } from '../../validation/decode.js';
import { InputError } from '../../validation/input-error.js';
import { count } from '../figures.js';
import { readModel } from '../read-model.js';
import { readText } from '../read-text.js';
import { print, printable } from '../terminal.js';

const BATCH_ROWS = 4096;

interface Options extends IntervalOptions {
  readonly pick?: number;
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
  const { pick, keep = [], interval, quiet, ...bounds } = options;
  const [stray] = Object.keys(bounds);
  if (stray && !interval) throw new InputError(`--${stray} shapes the intervals. Add --interval.`);
  if (bounds.level !== undefined) decode(confidenceLevel, bounds.level, '--level');
  const model = await readModel(modelPath, pick);
  const text = await readText(path);
  const frame = parseCsv(text, path);
  const results = interval ? model.predictionIntervals(frame, bounds) : { prediction: model.predict(frame) };
  const kept = [...new Set(keep)];
  const clash = kept.find((name) => Object.hasOwn(results, name));
  if (clash)
    throw new InputError(`The output has its own column "${clash}", so --keep cannot copy one. Rename it.`);

  // An empty cell could be a blank line, which many readers skip.
  const numbers = Object.values<Float64Array>({ ...results }).map((values) =>
    values.map((value) => (Number.isFinite(value) ? value : Number.NaN)),
  );
  const columns = [...textColumns(text, frame, kept), ...numbers];
  await write([[...kept, ...Object.keys(results)]]);
  for (let start = 0; start < frame.rows; start += BATCH_ROWS) {
    const length = Math.min(BATCH_ROWS, frame.rows - start);
    await write(Array.from({ length }, (_, at) => columns.map((cells) => cells[start + at])));
  }

  if (quiet) return;
  const note = (rows: number, what: string) =>
    rows > 0 ? [`${count(rows)} of ${count(frame.rows)} rows ${what}.`] : [];
  print(process.stderr, [
    ...note(model.evidence ? model.rowsOutside(frame) : 0, 'lie outside the training ranges'),
    ...note(
      numbers[0].filter(Number.isNaN).length,
      'have no prediction: a cell is missing, or the formula is undefined',
    ),
  ]);
}

import { InputError, shown } from '../../validation/input-error.js';
import type { Frame } from '../frame.js';
import { FrameBuilder, type Reading } from './frame-builder.js';

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Makes a frame of objects, whose keys are its columns. */
export class RecordReader {
  readonly #builder: FrameBuilder;
  readonly #known = new Set<string>();

  constructor(reading: Reading, unit: 'Line' | 'Row') {
    this.#builder = new FrameBuilder(reading, unit);
  }

  /** An object lists keys such as "2020" first, so the `text` that it came from restores their order. */
  add(record: unknown, place: number, text = ''): void {
    const builder = this.#builder;
    if (!isRecord(record)) {
      throw new InputError(
        `${builder.unit} ${place} of ${builder.reading.source} must be an object of named values, not ${shown(record)}.`,
      );
    }
    const fresh = Object.keys(record).filter((name) => !this.#known.has(name));
    const position = (name: string) => text.search(`${RegExp.escape(JSON.stringify(name))}\\s*:`);
    if (/^\d+$/.test(fresh[0])) fresh.sort((a, b) => position(a) - position(b));
    for (const name of fresh) this.#known.add(name);
    builder.addColumns(fresh);
    builder.addRow(
      builder.names.map((name) => (Object.hasOwn(record, name) ? record[name] : undefined)),
      place,
    );
  }

  close(): Frame {
    return this.#builder.close();
  }
}

import { InputError } from '../../validation/input-error.js';
import type { Frame } from '../frame.js';
import { LIMITS, pastLimit } from '../limits.js';
import type { Reading } from './frame-builder.js';
import { isRecord, RecordReader } from './records.js';

function parsed(text: string, place: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${place} is not valid JSON (${(error as Error).message}).`);
  }
}

/** The rows of a list, of an object whose only list holds them, or of an object of columns. */
function rowsIn(document: unknown): readonly unknown[] {
  if (!isRecord(document)) return document as unknown[];
  const lists = Object.entries(document).filter((entry): entry is [string, unknown[]] =>
    Array.isArray(entry[1]),
  );
  if (lists.length === 1 && isRecord(lists[0][1][0])) return lists[0][1];
  // pandas writes each column as an object from the index to the values.
  const columns = Object.entries(document);
  if (
    columns.every((entry): entry is [string, Record<string, unknown>] => isRecord(entry[1])) &&
    columns.length > 0
  )
    return Object.keys(columns[0][1]).map((key) =>
      Object.fromEntries(columns.map(([name, cells]) => [name, cells[key]])),
    );
  const areColumns = lists.length > 0 && lists.every(([, list]) => list.length === lists[0][1].length);
  if (!areColumns) return [document];
  return lists[0][1].map((_, row) => Object.fromEntries(lists.map(([name, list]) => [name, list[row]])));
}

/** Reads one JSON document, or JSON Lines piece by piece. */
export class JsonReader {
  #records: RecordReader | undefined;
  #rest = '';
  #line = 1;

  constructor(readonly reading: Reading) {}

  add(piece: string): void {
    this.#rest += piece;
    if (this.#rest.length > LIMITS.documentBytes)
      throw pastLimit(this.reading.source, `${LIMITS.documentBytes / 1e6} MB of JSON in one document`);
    // In one document, a comma would stand between these braces.
    if (!this.#records && this.#rest.length === piece.length && /\}\s*\n\s*\{/.test(piece))
      this.#records = new RecordReader(this.reading, 'Line');
    if (!this.#records || !piece.includes('\n')) return;
    const lines = this.#rest.split('\n');
    this.#rest = lines.pop() as string;
    for (const text of lines) {
      const line = this.#line++;
      if (text.trim()) this.#records.add(parsed(text, `Line ${line} of ${this.reading.source}`), line, text);
    }
  }

  close(): Frame {
    this.add('\n');
    if (this.#records) return this.#records.close();
    const records = new RecordReader(this.reading, 'Row');
    const rows = rowsIn(parsed(this.#rest, `The text of ${this.reading.source}`));
    for (const [at, row] of rows.entries()) records.add(row, at, this.#rest);
    return records.close();
  }
}

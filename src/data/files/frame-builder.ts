import { InputError, shown } from '../../validation/input-error.js';
import { CellReader, type PointTrust } from '../cells/cells.js';
import type { DecimalMark } from '../cells/spelling.js';
import { TableColumn } from '../cells/table-column.js';
import { Frame, matching, type Remarks } from '../frame.js';
import { assertSize } from '../limits.js';

export interface Reading {
  /** What messages call the table. */
  readonly source: string;
  readonly decimal?: DecimalMark;
  readonly verbatim?: readonly string[];
}

/** Gathers a file's columns as their cells arrive. */
export class FrameBuilder {
  rows = 0;
  readonly names: string[] = [];
  readonly readers: CellReader[] = [];
  readonly #written = new Map<number, string[]>();

  constructor(
    readonly reading: Reading,
    /** What the places of cells count. */
    readonly unit: 'Line' | 'Row',
  ) {}

  /** The rows so far lack these columns. */
  addColumns(names: readonly string[]): void {
    const { source, decimal, verbatim = [] } = this.reading;
    assertSize(source, this.rows, this.names.length + names.length);
    for (const name of names) {
      const reader = new CellReader(decimal);
      for (let row = 0; row < this.rows; row++) reader.add(undefined, row);
      if (verbatim.some((wanted) => matching(wanted, [name]) !== undefined))
        this.#written.set(this.names.length, Array(this.rows).fill(''));
      this.names.push(name);
      this.readers.push(reader);
    }
  }

  addRow(cells: readonly unknown[], place: number): void {
    const { readers } = this;
    assertSize(this.reading.source, ++this.rows, readers.length);
    for (let at = 0; at < readers.length; at++) readers[at].add(cells[at], place);
    if (this.#written.size === 0) return;
    for (const [at, written] of this.#written) {
      const cell = cells[at] ?? '';
      written.push(
        cell instanceof Date ? cell.toISOString() : typeof cell === 'object' ? shown(cell) : `${cell}`,
      );
    }
  }

  /** `isKept` says which columns belong to the table. */
  close(
    remarks: Remarks = {},
    { points = 'always' as PointTrust, isKept = (_at: number): boolean => true } = {},
  ): Frame {
    const { source } = this.reading;
    const { names, readers, unit } = this;
    if (names.length === 0) throw new InputError(`There is nothing in ${source}.`);
    const marks = new Set(readers.flatMap(({ mark }) => mark ?? []));
    const mark = marks.size === 1 ? [...marks][0] : undefined;
    const places = new Map(names.flatMap((name, at) => (isKept(at) ? [[name, at] as const] : [])));
    function read(name: string): TableColumn {
      const placeOf = (place: number) => `${unit} ${place} of ${source}, column ${shown(name)}`;
      return new TableColumn(readers[places.get(name) as number].close(mark, points, placeOf), placeOf);
    }
    const verbatim = new Map([...this.#written].map(([at, written]) => [names[at], written]));
    return new Frame(source, [...places.keys()], this.rows, read, { ...remarks, verbatim, ownsCells: true });
  }
}

import { InputError, shown } from '../validation/input-error.js';
import { CellReader } from './cells/cells.js';
import { TableColumn } from './cells/table-column.js';
import { isRecord } from './files/records.js';
import { Frame } from './frame.js';
import { assertSize } from './limits.js';

/** The part that we use. arquero's own declarations do not compile under `strict`. */
interface ArqueroTable {
  columnNames(): string[];
  numRows(): number;
  array(name: string): ArrayLike<unknown>;
}

// biome-ignore lint/suspicious/noExplicitAny: only `any` lets in an interface, which has no index signature.
type Named = Readonly<Record<string, any>>;

type Columns = Readonly<Record<string, ArrayLike<unknown>>>;

/** An arquero table, an object of columns, an array of row objects, or the result of `readTable` or `parseCsv`. */
export type Table = ArqueroTable | Named | readonly object[] | Frame;

/** One row's cells, under their columns' names. */
export type Row = Named;

// Known by its methods, because loading arquero would take longer than a small search.
const isArquero = (table: object): table is ArqueroTable =>
  'columnNames' in table && typeof table.columnNames === 'function';

const isList = (value: unknown): boolean => Array.isArray(value) || ArrayBuffer.isView(value);

/** Tells one row from a table by the `wanted` fields, or by all fields if it has none of those. */
export function isRow(data: Table | Row, wanted: readonly string[]): data is Row {
  if (!isRecord(data) || data instanceof Frame || isArquero(data)) return false;
  const present = wanted.filter((name) => Object.hasOwn(data, name));
  return !(present.length > 0 ? present : Object.keys(data)).some((name) => isList((data as Row)[name]));
}

function hasInfinity(values: Float64Array): boolean {
  for (let row = 0; row < values.length; row++) if (Math.abs(values[row]) === Infinity) return true;
  return false;
}

function typed(
  source: string,
  names: readonly string[],
  rows: number,
  cellsOf: (name: string) => ArrayLike<unknown>,
): Frame {
  assertSize(source, rows, names.length);
  return new Frame(source, names, rows, (name) => {
    const cells = cellsOf(name);
    const placeOf = (row: number) => `Row ${row} of ${source}, column ${shown(name)}`;
    if (cells instanceof Float64Array && cells.length === rows && !hasInfinity(cells))
      return new TableColumn({ numbers: cells, words: [] }, placeOf);
    const reader = new CellReader();
    for (let row = 0; row < rows; row++) reader.add(cells[row], row);
    return new TableColumn(reader.close(undefined, 'always', placeOf), placeOf);
  });
}

function fromRows(rows: readonly unknown[], source: string): Frame {
  const names = new Set<string>();
  const records = Array.from(rows, (row, at) => {
    if (!isRecord(row)) {
      throw new InputError(`Row ${at} of ${source} must be an object of named values, not ${shown(row)}.`);
    }
    for (const name of Object.keys(row)) names.add(name);
    return row;
  });
  return typed(source, [...names], rows.length, (name) =>
    records.map((row) => (Object.hasOwn(row, name) ? row[name] : undefined)),
  );
}

function fromColumns(columns: Columns, source: string): Frame {
  const names = Object.keys(columns);
  const rows = columns[names[0]]?.length ?? 0;
  for (const [name, cells] of Object.entries(columns)) {
    const column = `Column "${name}" of ${source}`;
    if (!isList(cells)) {
      throw new InputError(`${column} must be an array, not ${shown(cells)}.`);
    }
    if (cells.length !== rows) {
      throw new InputError(`${column} has ${cells.length} rows, but "${names[0]}" has ${rows}.`);
    }
  }
  return typed(source, names, rows, (name) => columns[name]);
}

export function frameOf(table: Table, source = 'the table'): Frame {
  if (table instanceof Frame) return table;
  if (Array.isArray(table)) return fromRows(table, source);
  if (!isRecord(table)) {
    throw new InputError(
      `A table must be an arquero table, an object of columns or an array of rows, not ${shown(table)}.`,
    );
  }
  if (!isArquero(table)) return fromColumns(table as Columns, source);
  return typed(source, table.columnNames(), table.numRows(), (name) => table.array(name));
}

/** What is surely no single row: a table of any kind, whose columns are lists. */
export type Many<T> = T extends ArqueroTable | readonly object[] | Frame
  ? T
  : { readonly [Name in keyof T]: ArrayLike<unknown> & object };

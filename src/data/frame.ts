import { didYouMean, InputError } from '../validation/input-error.js';
import type { TableColumn } from './cells/table-column.js';

/** What a file says beside its cells. */
export interface Remarks {
  /** Whether nobody else holds the columns' arrays, so that they cannot change. */
  readonly ownsCells?: boolean;
  /** What was skipped or renamed, in sentences. */
  readonly notes?: readonly string[];
  /** From a row of units under the header, by column. */
  readonly units?: ReadonlyMap<string, string>;
  /** The cells as written, of the columns that were asked for as `verbatim`. */
  readonly verbatim?: ReadonlyMap<string, readonly string[]>;
}

const folded = (name: string): string => name.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();

/** The name itself, or else the only one that differs from it in case or spacing and is not `taken` by another. */
export function matching(
  name: string,
  names: readonly string[],
  taken: readonly string[] = [],
): string | undefined {
  if (names.includes(name)) return name;
  const near = names.filter((other) => folded(other) === folded(name) && !taken.includes(other));
  return near.length === 1 ? near[0] : undefined;
}

/** What every kind of table becomes. A column is checked only when it is read, so unused ones may hold anything. */
export class Frame {
  readonly #read: (name: string) => TableColumn;
  readonly #columns = new Map<string, TableColumn>();
  readonly #known: ReadonlySet<string>;

  constructor(
    /** What messages call the table: a file's name, say. */
    readonly source: string,
    readonly names: readonly string[],
    readonly rows: number,
    read: (name: string) => TableColumn,
    readonly remarks: Remarks = {},
  ) {
    this.#read = read;
    this.#known = new Set(names);
  }

  /** The table's own spelling of a column's name. The `taken` names stand for other columns, as T may beside t. */
  nameOf(name: string, taken?: readonly string[]): string {
    const own = this.#known.has(name) ? name : matching(name, this.names, taken);
    if (own !== undefined) return own;
    throw new InputError(`No column "${name}" in ${this.source}.${didYouMean(name, this.names)}`);
  }

  column(name: string, taken?: readonly string[]): TableColumn {
    const own = this.nameOf(name, taken);
    const column = this.#columns.get(own) ?? this.#read(own);
    this.#columns.set(own, column);
    return column;
  }

  /** A column's numbers, with NaN where a cell is missing. They may be the caller's own array, so leave them as they are. */
  numbers(name: string): Float64Array {
    return this.column(name).numbers();
  }
}

/** What was skipped in a table, and taken for missing in some of its columns. */
export const notesOn = (frame: Frame, names: readonly string[]): string[] => [
  ...(frame.remarks.notes ?? []),
  ...names.flatMap((name) => frame.column(name).notes()),
];

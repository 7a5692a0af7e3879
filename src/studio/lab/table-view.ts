import type { Frame } from '../../data/frame.js';
import { counting } from '../../data/gaps.js';
import { flawOf } from '../../data/variables.js';
import { rangeOf } from '../../model/evidence.js';
import { brief, count } from '../views/figures.js';

export interface ColumnView {
  readonly name: string;
  /** Its range, its levels, or why it is left out. */
  readonly description: string;
  readonly isInput: boolean;
  readonly canBeInput: boolean;
  readonly isNumeric: boolean;
  /** Its classes, if it has few enough to classify by. */
  readonly labels: readonly string[];
}

export interface TableView {
  readonly summary: string;
  readonly columns: readonly ColumnView[];
  readonly notes: readonly string[];
}

const MOST_NUMBERED_CLASSES = 10;

function columnView(frame: Frame, name: string, rows: Uint32Array): ColumnView {
  const column = frame.column(name);
  const isNumeric = column.kind === 'numbers' || column.kind === 'booleans';
  const canBeInput = isNumeric || column.kind === 'levels';
  const distinct = canBeInput ? column.levels() : [];
  const labels =
    column.kind === 'booleans'
      ? ['false', 'true']
      : distinct.length > MOST_NUMBERED_CLASSES && isNumeric
        ? []
        : distinct;
  const flaw = flawOf(frame, name, rows);
  if (flaw) return { name, description: flaw, isInput: false, canBeInput, isNumeric, labels };
  const values = isNumeric ? column.numbers() : column.codes();
  const { min, max } = rangeOf({ name, values });
  const missing = values.reduce((sum, value) => sum + Number(Number.isNaN(value)), 0);
  const holds =
    column.kind === 'numbers'
      ? `${brief(min)} to ${brief(max)}`
      : isNumeric
        ? 'true or false'
        : column.levels().join(', ');
  return {
    name,
    description: holds + (missing ? `; ${count(missing)} missing` : ''),
    isInput: true,
    canBeInput,
    isNumeric,
    labels,
  };
}

export function tableView(frame: Frame): TableView {
  const { source, names, rows, remarks } = frame;
  const all = counting(rows);
  return {
    summary: `Read ${count(rows)} rows and ${count(names.length)} columns from ${source}.`,
    columns: names.map((name) => columnView(frame, name, all)),
    notes: [...(remarks.notes ?? []), ...names.flatMap((name) => frame.column(name).notes())],
  };
}

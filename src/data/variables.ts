import { columnOf, type Variable } from '../encoding/vocabulary.js';
import type { Frame } from './frame.js';

/** Counters go by their name, because a measured 1, 2, 3 looks just the same. */
const COUNTER =
  /^(?:id|idx|index|row(?:[ _.]?(?:no|num|number|names?))?|no\.|nr\.?|#|.*[ _.]id|unnamed: \d+|__index_level_\d+__)$/i;
const NAMELESS = /^(?:\(column \d+\))?$/;

/** A variable's values in a table, with NaN where they are missing. The `taken` names are those of other variables. */
export function valuesOf(frame: Frame, variable: Variable, taken?: readonly string[]): Float64Array {
  const { source } = variable;
  const column = frame.column(columnOf(variable), taken);
  return source?.kind === 'level' ? column.indicator(source.level, source.levels) : column.numbers();
}

/** The variables that a column gives: itself, or an indicator for each level. */
export function variablesIn(frame: Frame, name: string): Variable[] {
  const column = frame.column(name);
  if (column.kind === 'booleans') return [{ name, source: { kind: 'boolean', column: name } }];
  if (column.kind !== 'levels') return [{ name }];
  const levels = column.levels();
  return levels.map((level) => ({
    name: `${name}=${level}`,
    source: { kind: 'level', column: name, level, levels },
  }));
}

function isCounter(name: string, values: Float64Array): boolean {
  const isNamedSo = COUNTER.test(name) || /[a-z]I[dD]$/.test(name);
  return isNamedSo && values.every(Number.isInteger) && new Set(values).size === values.length;
}

/** Why a column is no input unless it is asked for, if so. Only the given rows count. */
export function flawOf(frame: Frame, name: string, rows: Uint32Array): string | undefined {
  if (NAMELESS.test(name)) return 'it has no name, as row numbers often do not';
  const column = frame.column(name);
  const { kind } = column;
  if (kind === 'empty') return 'it is empty';
  if (kind === 'dates') return 'it holds dates';
  if (kind === 'text') return 'it holds identifiers or free text';
  const values = kind === 'levels' ? column.codes() : column.numbers();
  if (kind === 'numbers' && isCounter(name, values)) return 'it holds identifiers';
  let [present, first, varies] = [0, Number.NaN, false];
  for (let at = 0; at < rows.length; at++) {
    const value = values[rows[at]];
    if (Number.isNaN(value)) continue;
    if (present++ === 0) first = value;
    varies ||= value !== first;
  }
  if (2 * present < rows.length) return `it is missing in ${rows.length - present} of ${rows.length} rows`;
  return varies ? undefined : 'it never changes';
}

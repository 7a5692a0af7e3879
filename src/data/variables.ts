import { columnOf, type Variable } from '../encoding/vocabulary.js';
import { InputError } from '../validation/input-error.js';
import { MOST_LEVELS } from './cells/kind.js';
import type { Frame } from './frame.js';
import { lagged } from './lags.js';

/** Counters go by their name, because a measured 1, 2, 3 looks just the same. */
const COUNTER =
  /^(?:id|idx|index|row(?:[ _.]?(?:no|num|number|names?))?|no\.|nr\.?|#|.*[ _.]id|unnamed: \d+|__index_level_\d+__)$/i;
const NAMELESS = /^(?:\(column \d+\))?$/;

/** A variable's values in a table, with NaN where they are missing. The `taken` names are those of other variables. */
export function valuesOf(frame: Frame, variable: Variable, taken?: readonly string[]): Float64Array {
  const { source } = variable;
  // A caller who has no history can give the earlier value itself.
  if (source?.kind === 'lag' && frame.names.includes(variable.name)) return frame.numbers(variable.name);
  const column = frame.column(columnOf(variable), taken);
  if (source?.kind === 'lag') return lagged(frame, column.numbers(), source.steps, source.clock);
  return source?.kind === 'level' ? column.indicator(source.level, source.levels) : column.numbers();
}

/** The variables that a column gives: itself, or an indicator for each level. */
export function variablesIn(frame: Frame, name: string): Variable[] {
  const column = frame.column(name);
  if (column.kind === 'booleans') return [{ name, source: { kind: 'boolean', column: name } }];
  if (column.kind !== 'levels') return [{ name }];
  return indicators(name, column.levels());
}

const indicators = (column: string, levels: readonly string[]): Variable[] =>
  levels.map((level) => ({ name: `${column}=${level}`, source: { kind: 'level', column, level, levels } }));

/** An indicator for each value that a column of any kind has on these rows. */
export function indicatorsOf(frame: Frame, name: string, rows: Uint32Array): Variable[] {
  const column = frame.column(name);
  const levels = column.levels();
  if (levels.length > MOST_LEVELS)
    throw new InputError(
      `Column "${name}" has over ${MOST_LEVELS} groups, which is the limit for a value each.`,
    );
  const isPresent = (level: string, values = column.indicator(level, levels)) =>
    rows.some((row) => values[row] === 1);
  return indicators(
    name,
    levels.filter((level) => isPresent(level)),
  );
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

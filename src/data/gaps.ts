import { memoised } from '../math/memoised.js';
import { type Column, narrowed, type Problem } from './problem.js';

/** Rows that have a target, though some may lack inputs. A formula loses only those that lack one of its own. */
export interface Portion {
  /** With NaN in the gaps, so no search may see it. */
  readonly all: Problem;
  /** The rows that were taken and have any weight, with a target or not. */
  readonly taken: number;
}

/** The complete rows are enough for a search if they are this share of all, or this many. */
const ENOUGH = { share: 0.25, rows: 1000 };
/** Each is nearly a copy of the table. */
const MOST_KEPT = 4;

function hasGap(values: Float64Array): boolean {
  for (let row = 0; row < values.length; row++) if (Number.isNaN(values[row])) return true;
  return false;
}

export const without = (rows: Uint32Array, columns: readonly Float64Array[]): Uint32Array =>
  columns.filter(hasGap).reduce((rest, values) => rest.filter((row) => !Number.isNaN(values[row])), rows);

export const counting = (count: number): Uint32Array => {
  const rows = new Uint32Array(count);
  for (let row = 0; row < count; row++) rows[row] = row;
  return rows;
};

function filledIn(column: Column): Column {
  const known = column.values.filter((value) => !Number.isNaN(value));
  const mean = known.reduce((sum, value) => sum + value / known.length, 0);
  return { ...column, values: column.values.map((value) => (Number.isNaN(value) ? mean : value)) };
}

export const gappyIn = memoised(({ all }: Portion) => all.inputs.filter(({ values }) => hasGap(values)));

const filled = memoised(
  (portion: Portion): Problem => ({
    ...portion.all,
    inputs: portion.all.inputs.map((input) => (gappyIn(portion).includes(input) ? filledIn(input) : input)),
  }),
);

const keptFor = memoised((_: Portion) => new Map<string, Problem | undefined>());

/** The rows that are complete in these inputs, or in all, if there are any. Gaps in the others hold their means. */
export function completeIn(portion: Portion, names?: readonly string[]): Problem | undefined {
  const gappy = gappyIn(portion).filter(({ name }) => names?.includes(name) ?? true);
  if (gappy.length === 0) return filled(portion);
  const [kept, key] = [keptFor(portion), JSON.stringify(gappy.map(({ name }) => name))];
  if (!kept.has(key)) {
    if (kept.size >= MOST_KEPT) kept.clear();
    const rows = without(
      counting(portion.all.rows),
      gappy.map(({ values }) => values),
    );
    kept.set(key, rows.length > 0 ? narrowed(filled(portion), rows) : undefined);
  }
  return kept.get(key);
}

/** The complete rows or, if those are too few, the rows with the fewest gaps, which then hold their columns' means. */
export function forSearch(portion: Portion): Problem {
  const { rows } = portion.all;
  const enough = Math.min(Math.ceil(ENOUGH.share * rows), ENOUGH.rows);
  const complete = completeIn(portion);
  if (complete && complete.rows >= enough) return complete;
  const gaps = new Uint32Array(rows);
  for (const { values } of gappyIn(portion))
    for (let row = 0; row < rows; row++) gaps[row] += Number(Number.isNaN(values[row]));
  const fullest = counting(rows).sort((a, b) => gaps[a] - gaps[b] || a - b);
  return narrowed(filled(portion), fullest.subarray(0, enough).sort());
}

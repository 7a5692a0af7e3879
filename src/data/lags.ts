import type { Clock, Variable } from '../encoding/vocabulary.js';
import { memoised } from '../math/memoised.js';
import { satisfying, wholeNumber } from '../validation/codecs.js';
import { InputError } from '../validation/input-error.js';
import type { Frame } from './frame.js';
import { counting } from './gaps.js';
import { assertSize } from './limits.js';

const MOST_STEPS = 1000;
const steps = wholeNumber(1, MOST_STEPS);

export const lagsField = satisfying<number | readonly number[]>(
  `${steps.name}, or a list of such`,
  (lags) => steps.is(lags) || (Array.isArray(lags) && lags.length > 0 && lags.every(steps.is)),
);

/** The rows that have a time and a group, group by group in the order of time, and each one's distance from the one before. */
function sequenceOf(frame: Frame, { time, group, dateOrder }: Omit<Clock, 'step'>) {
  const times = frame.column(time).times(dateOrder);
  const groups = group === undefined ? times.map(() => 0) : frame.column(group).codes();
  const rows = counting(frame.rows)
    .filter((row) => !Number.isNaN(times[row] + groups[row]))
    .sort((a, b) => groups[a] - groups[b] || times[a] - times[b]);
  const distances = Float64Array.from(rows, (row, at) =>
    at > 0 && groups[row] === groups[rows[at - 1]] ? times[row] - times[rows[at - 1]] : Infinity,
  );
  return { rows, distances };
}

/** The same rows, each with the number of unbroken steps that lead up to it. A step may be off by less than half. */
function historyOf(frame: Frame, clock: Clock) {
  const { rows, distances } = sequenceOf(frame, clock);
  const depths = new Uint32Array(rows.length);
  for (const [at, distance] of distances.entries()) {
    if (distance <= clock.step / 2) {
      const cause =
        distance === 0
          ? 'have the same time. If they belong to different series, name the column as the group'
          : 'are less than half a step apart. Lags need evenly spaced rows';
      throw new InputError(
        `Rows ${rows[at - 1]} and ${rows[at]} of ${frame.source}, counted from 0, ${cause}.`,
      );
    }
    depths[at] = distance < 1.5 * clock.step ? depths[at - 1] + 1 : 0;
  }
  return { rows, depths };
}

const historiesOf = memoised((_: Frame) => new Map<string, ReturnType<typeof historyOf>>());

/** A column's values some steps earlier, with NaN where that would cross a gap or leave the group. */
export function lagged(frame: Frame, values: Float64Array, by: number, clock: Clock): Float64Array {
  const { rows, depths } = historiesOf(frame).getOrInsertComputed(JSON.stringify(clock), () =>
    historyOf(frame, clock),
  );
  const earlier = new Float64Array(frame.rows).fill(Number.NaN);
  for (let at = 0; at < rows.length; at++) if (depths[at] >= by) earlier[rows[at]] = values[rows[at - by]];
  return earlier;
}

/** The column in a name such as `flow[t-3]`. */
export const withoutLag = (name: string): string => name.replace(/\[t-\d+\]$/, '');

/** Delayed copies of the inputs that are numbers: by each of the listed steps, or by all up to one number. */
export function lagsOf(
  frame: Frame,
  inputs: readonly Variable[],
  lags: number | readonly number[],
  order: Omit<Clock, 'step'>,
): Variable[] {
  const delays =
    typeof lags === 'number' ? Array.from({ length: lags }, (_, at) => at + 1) : [...new Set(lags)];
  const columns = inputs.filter(({ name, source }) => name !== order.time && source?.kind !== 'level');
  assertSize(`${frame.source} with its lags`, frame.rows, columns.length * delays.length);
  const distances = sequenceOf(frame, order)
    .distances.filter((distance) => distance > 0 && distance < Infinity)
    .sort();
  if (distances.length === 0)
    throw new InputError(`No row of ${frame.source} follows another in time, so there can be no lags.`);
  const clock = {
    ...order,
    isDated: frame.column(order.time).kind === 'dates',
    step: distances[(distances.length - 1) >> 1],
  };
  return columns.flatMap(({ name: column }) =>
    delays.map(
      (by): Variable => ({ name: `${column}[t-${by}]`, source: { kind: 'lag', column, steps: by, clock } }),
    ),
  );
}

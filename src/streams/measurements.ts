import type { Monoid } from 'fp-ts/lib/Monoid.js';

export interface Summary {
  readonly count: number;
  readonly sum: number;
  readonly min: number;
  readonly max: number;
}

/** Summaries by the name that was given to `context.measure`. */
export type Measurements = Readonly<Record<string, Summary>>;

/** One slot's measurements, in the order that they were taken. */
export type Readings = readonly (readonly [name: string, value: number])[];

export const summaries: Monoid<Summary> = {
  empty: { count: 0, sum: 0, min: Infinity, max: -Infinity },
  concat: (a, b) => ({
    count: a.count + b.count,
    sum: a.sum + b.sum,
    min: Math.min(a.min, b.min),
    max: Math.max(a.max, b.max),
  }),
};

export function summarise(readings: Readings, into: Map<string, Summary>): void {
  for (const [name, value] of readings) {
    into.set(
      name,
      summaries.concat(into.get(name) ?? summaries.empty, { count: 1, sum: value, min: value, max: value }),
    );
  }
}

/** With `countOperators`, each use of an operator is measured under this prefix and its name: 1 for a success, else 0. */
export const OPERATOR_PREFIX = 'operator:';

export function combined(earlier: Measurements, later: Measurements): Measurements {
  const totals = new Map(Object.entries(earlier));
  for (const [name, summary] of Object.entries(later))
    totals.set(name, summaries.concat(totals.get(name) ?? summaries.empty, summary));
  return Object.fromEntries(totals);
}

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';

/** Public data sets are read in place, from a folder outside the project. */
export const DATA = process.env.CISTRON_DATA ?? '../shared/data';

export const NO_DATA = existsSync(join(DATA, 'classic'))
  ? undefined
  : 'skipped: set CISTRON_DATA to the folder of public data sets';

export const records = (...path) =>
  Papa.parse(readFileSync(join(DATA, ...path), 'utf8').trim(), { header: true }).data;

/** The flags that name a classic problem and its usual rows. */
export function classic(name) {
  const { target, train, test } = records('classic', 'index.csv').find((set) => set.name === name);
  return { dataset: join(DATA, 'classic', `${name}.csv`), target, train, test };
}

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { columnsIn, shuffled, written } from './tables.js';

/** Public data sets are read in place, from a folder outside the project. */
export const DATA = process.env.CISTRON_DATA ?? '../shared/data';

export const NO_DATA = existsSync(join(DATA, 'classic'))
  ? undefined
  : 'skipped: set CISTRON_DATA to the folder of public data sets';

export const records = (...path) =>
  Papa.parse(readFileSync(join(DATA, ...path), 'utf8').trim(), { header: true }).data;

export const publicTable = (folder, name) => columnsIn(join(DATA, folder, `${name}.csv`));

/** The flags that name a classic problem and its usual rows. A file that is stored sorted is shuffled first. */
export function classic(name) {
  const { target, train, test, shuffle_first } = records('classic', 'index.csv').find(
    (set) => set.name === name,
  );
  const columns = publicTable('classic', name);
  return {
    dataset: written(shuffle_first === 'yes' ? shuffled(columns, 0) : columns, `${name}.csv`),
    target,
    train,
    test,
  };
}

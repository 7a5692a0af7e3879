import { foldLineages, type Lineage } from '../encoding/lineage.js';
import { outputs } from './outputs.js';

/** The values of some records on each row, in time linear in their ancestry. */
export const lineageOutputs = (
  records: readonly Lineage[],
  columns: readonly Float64Array[],
  rows: number,
): Float64Array[] =>
  foldLineages<Float64Array>(records, (tree, parents) => outputs(tree, [...columns, ...parents], rows));

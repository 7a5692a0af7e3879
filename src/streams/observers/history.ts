import { map, mergeMap, type OperatorFunction, pipe, toArray } from 'rxjs';
import { callable } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import type { Snapshot } from '../state.js';
import { fitnessDistribution, lengthDistribution } from './distribution.js';

/** An arquero table. Only this much is declared, because arquero's own declarations do not compile under `strict`. */
export interface History {
  numRows(): number;
  columnNames(): string[];
  array(column: string): ArrayLike<unknown>;
  objects(): object[];
  toCSV(): string;
}

function rowOf(snapshot: Snapshot) {
  const { generation, evaluations, best } = snapshot;
  return {
    generation,
    evaluations,
    bestFitness: best.fitness[0],
    medianFitness: fitnessDistribution(snapshot).median,
    bestLength: best.size,
    meanLength: lengthDistribution(snapshot).mean,
  };
}

async function tableOf(rows: readonly { readonly generation: number }[]): Promise<History> {
  // Loading arquero takes longer than a small search, so only those who want a table wait for it.
  const { from } = await import('arquero');
  // An interrupted run may end by repeating a generation.
  const distinct = rows.filter(({ generation }, at) => generation !== rows[at + 1]?.generation);
  return from(distinct, [...new Set(distinct.flatMap(Object.keys))]);
}

/**
 * Emits one arquero table when the run ends, with a row for each generation. `columns` gives more cells for a row.
 *
 * @example await lastValueFrom(evolve(algorithm, options).pipe(history(diversity)))
 */
export function history<G>(
  columns: (snapshot: Snapshot<G>) => object = () => ({}),
): OperatorFunction<Snapshot<G>, History> {
  decode(callable(), columns, 'the columns of `history`');
  return pipe(
    map((snapshot) => ({ ...rowOf(snapshot), ...columns(snapshot), generation: snapshot.generation })),
    toArray(),
    mergeMap(tableOf),
  );
}

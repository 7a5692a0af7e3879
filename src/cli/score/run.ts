import type { ScoreOptions } from '../../model/model.js';
import { count, shownR2, shownRmse } from '../figures.js';
import { readModel } from '../read-model.js';
import { readTable } from '../read-table.js';
import { print } from '../terminal.js';

interface Options extends ScoreOptions {
  readonly pick?: number;
  readonly json?: boolean;
}

const shown = (value: number | null): string => value?.toPrecision(4) ?? 'undefined';

export async function run(
  modelPath: string,
  path: string,
  { pick, json, ...weighing }: Options,
): Promise<void> {
  const model = await readModel(modelPath, pick);
  const frame = await readTable(path);
  const score = model.score(frame, weighing);
  const { target, formula, evidence } = model;
  const { mae, chi2PerDof, rows, undefinedRows } = score;
  const leftOut = frame.rows - rows;
  const rowsOutside = evidence && model.rowsOutside(frame);
  if (json)
    return print(
      process.stdout,
      JSON.stringify({ formula, ...score, leftOut, rowsOutside }, null, 2).split('\n'),
    );

  const chi2 = chi2PerDof === undefined ? '' : `  χ²/dof ${shown(chi2PerDof)}`;
  print(process.stdout, [
    `${target} = ${formula}`,
    '',
    `R² ${shownR2(score)}  RMSE ${shownRmse(score)}  MAE ${shown(mae)}${chi2}  rows ${count(rows)}`,
    ...(undefinedRows ? [`The formula is undefined on ${count(undefinedRows)} of ${count(rows)} rows.`] : []),
    ...(leftOut
      ? [`Left out ${count(leftOut)} of ${count(frame.rows)} rows for a missing cell or a weight of 0.`]
      : []),
    ...(rowsOutside
      ? [`${count(rowsOutside)} of ${count(frame.rows)} rows lie outside the training ranges.`]
      : []),
  ]);
}

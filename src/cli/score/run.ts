import { notesOn } from '../../data/frame.js';
import type { ScoreOptions } from '../../model/scored-rows.js';
import { count, shownR2, shownRmse } from '../../studio/views/figures.js';
import { classScoreLine, confusionLines } from '../class-scores.js';
import { printJson } from '../outcome.js';
import { readModel } from '../read-model.js';
import { apart, readTableAt } from '../read-table.js';
import { print } from '../terminal.js';

interface Options extends ScoreOptions {
  readonly pick?: number;
  readonly json?: boolean;
}

const shown = (value: number | null): string => value?.toPrecision(4) ?? 'undefined';

export async function run(modelPath: string, path: string, options: Options): Promise<void> {
  const [reading, { pick, json, ...weighing }] = apart(options);
  const model = readModel(modelPath, pick);
  const frame = await readTableAt(path, reading);
  if ('classes' in model) {
    const { classes } = model;
    const score = model.score(frame, weighing);
    if (json) return printJson({ classes, ...score, leftOut: frame.rows - score.rows });
    return print(process.stdout, [
      classScoreLine('score', score),
      '',
      ...confusionLines(classes, score, 'rows'),
    ]);
  }
  const score = model.score(frame, weighing);
  const { target, formula } = model;
  const { mae, chi2PerDof, rows, undefinedRows } = score;
  const leftOut = frame.rows - rows;
  const rowsOutside = 'evidence' in model && model.evidence ? model.rowsOutside(frame) : undefined;
  const notes = notesOn(frame, [target, ...model.inputs]);
  if (json) return printJson({ formula, ...score, leftOut, rowsOutside, notes });

  const chi2 = chi2PerDof === undefined ? '' : `  χ²/dof ${shown(chi2PerDof)}`;
  print(process.stdout, [
    ...(formula === null ? [] : [`${target} = ${formula}`, '']),
    `R² ${shownR2(score)}  RMSE ${shownRmse(score)}  MAE ${shown(mae)}${chi2}  rows ${count(rows)}`,
    ...notes,
    ...(undefinedRows ? [`The formula is undefined on ${count(undefinedRows)} of ${count(rows)} rows.`] : []),
    ...(leftOut
      ? [`Left out ${count(leftOut)} of ${count(frame.rows)} rows for a missing cell or a weight of 0.`]
      : []),
    ...(rowsOutside
      ? [`${count(rowsOutside)} of ${count(frame.rows)} rows lie outside the training ranges.`]
      : []),
  ]);
}

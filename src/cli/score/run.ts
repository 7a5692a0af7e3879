import { type Frame, notesOn } from '../../data/frame.js';
import type { AnyModel } from '../../model/load-model.js';
import type { ScoreOptions } from '../../model/scored-rows.js';
import { count, shownR2, shownRmse } from '../../studio/views/figures.js';
import { classScoreLine, confusionLines } from '../class-scores.js';
import { printJson } from '../outcome.js';
import { readModels, type Which } from '../read-model.js';
import { apart, readTableAt } from '../read-table.js';
import { print } from '../terminal.js';

interface Options extends ScoreOptions, Which {
  readonly json?: boolean;
}

const shown = (value: number | null): string => value?.toPrecision(4) ?? 'undefined';

/** The scores as a JSON document, and as lines. */
function scoresOf(model: AnyModel, frame: Frame, weighing: ScoreOptions): [object, string[]] {
  if ('classes' in model) {
    const { classes } = model;
    const score = model.score(frame, weighing);
    return [
      { classes, ...score, leftOut: frame.rows - score.rows },
      [classScoreLine('score', score), '', ...confusionLines(classes, score, 'rows')],
    ];
  }
  const score = model.score(frame, weighing);
  const { target, formula } = model;
  const { mae, chi2PerDof, rows, undefinedRows } = score;
  const leftOut = frame.rows - rows;
  const rowsOutside = 'evidence' in model && model.evidence ? model.rowsOutside(frame) : undefined;
  const notes = notesOn(frame, [target, ...model.inputs]);
  const chi2 = chi2PerDof === undefined ? '' : `  χ²/dof ${shown(chi2PerDof)}`;
  const lines = [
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
  ];
  return [{ formula, ...score, leftOut, rowsOutside, notes }, lines];
}

export async function run(modelPath: string, path: string, options: Options): Promise<void> {
  const [reading, { pick, target, json, ...weighing }] = apart(options);
  const models = readModels(modelPath, { pick, target });
  const frame = await readTableAt(path, reading);
  const all = models.map((model) => scoresOf(model, frame, weighing));
  if (!json)
    print(
      process.stdout,
      all.flatMap(([, lines], at) => (at > 0 ? ['', ...lines] : lines)),
    );
  else
    printJson(
      all.length === 1
        ? all[0][0]
        : { results: all.map(([scores], at) => ({ target: models[at].target, ...scores })) },
    );
}

import type { Frame } from '../../data/frame.js';
import type { AnyModel } from '../../model/load-model.js';
import type { IntervalOptions } from '../../model/uncertainty.js';
import { oneFormula } from '../read-model.js';

export interface Predicted {
  /** By name, with `prediction` first. */
  readonly columns: Readonly<Record<string, ArrayLike<string | number>>>;
  /** Numbers of rows, each with the rest of its sentence. */
  readonly warnings: readonly (readonly [rows: number, what: string])[];
}

const OUTSIDE = 'lie outside the training ranges';

/** An empty cell could be a blank line, which many readers skip. */
const finite = (values: Float64Array) => values.map((value) => (Number.isFinite(value) ? value : Number.NaN));

const lacking = (values: Float64Array) =>
  [
    values.filter(Number.isNaN).length,
    'have no prediction: a cell is missing, a level is new, or the formula is undefined',
  ] as const;

/** What `predict` prints for each kind of model. */
function predictedBy(model: AnyModel, frame: Frame, intervals?: IntervalOptions): Predicted {
  const bounded = intervals && oneFormula(model, '--interval').predictionIntervals(frame, intervals);
  if ('classes' in model) {
    const probabilities = model.probabilities(frame);
    const prediction = model
      .predict(frame)
      .map((label) => (typeof label === 'boolean' ? `${label}` : (label ?? Number.NaN)));
    const named = probabilities.map((values, at) => [`P(${model.classes[at]})`, values]);
    return {
      columns: { prediction, ...Object.fromEntries(named) },
      warnings: [
        [Math.max(...model.models.map((one) => (one.evidence ? one.rowsOutside(frame) : 0))), OUTSIDE],
        lacking(probabilities[0]),
      ],
    };
  }
  const prediction = finite(bounded?.prediction ?? model.predict(frame));
  if ('members' in model) {
    const disagreement = finite(model.disagreement(frame));
    const doubted = disagreement.filter((value) => value > model.usualDisagreement).length;
    const what = 'divide the members more than 99% of the known rows did, a sign of extrapolation';
    return { columns: { prediction, disagreement }, warnings: [[doubted, what], lacking(prediction)] };
  }
  const outside = 'evidence' in model && model.evidence ? model.rowsOutside(frame) : 0;
  return {
    columns: { prediction, ...(bounded && { lower: finite(bounded.lower), upper: finite(bounded.upper) }) },
    warnings: [[outside, OUTSIDE], lacking(prediction)],
  };
}

/** With several targets, each column and warning names its own. */
export function predictedByAll(
  models: readonly AnyModel[],
  frame: Frame,
  intervals?: IntervalOptions,
): Predicted {
  const all = models.map((model) => ({ target: model.target, ...predictedBy(model, frame, intervals) }));
  if (all.length === 1) return all[0];
  return {
    columns: Object.fromEntries(
      all.flatMap(({ target, columns }) =>
        Object.entries(columns).map(([name, cells]) => [`${name}(${target})`, cells]),
      ),
    ),
    warnings: all.flatMap(({ target, warnings }) =>
      warnings.map(([rows, what]) => [rows, `${what} (for ${target})`] as const),
    ),
  };
}

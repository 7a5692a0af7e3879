import * as t from 'io-ts';
import { indicatorNamed, ownName } from '../data/roles.js';
import { rowsWith, splitDecoded, splitOptions } from '../data/split.js';
import { frameOf, type Table } from '../data/table.js';
import { lossFrom, lossOrName } from '../evaluation/losses.js';
import { Landscape } from '../evaluation/parametric/landscape.js';
import { treeAt, withFreeNumbers, withNamedParameters } from '../evaluation/parametric/parametric.js';
import { Model } from '../model/model.js';
import { bestFit } from '../model/refit/best-fit.js';
import { type Estimate, estimatesAt } from '../model/refit/estimates.js';
import { guessesIn, paramsField } from '../model/refit/guesses.js';
import { inputsFor, namesIn } from '../model/refit/names.js';
import { scoreOn } from '../model/score.js';
import { DEFAULT_SEED, Random } from '../random/random.js';
import { runFields } from '../streams/run-options.js';
import { text } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';
import { InputError } from '../validation/input-error.js';
import { type FitResult, fitResult } from './result.js';

const refitOptions = t.intersection([
  t.type({ formula: text }),
  t.partial({
    ...splitOptions.props,
    params: paramsField,
    loss: lossOrName,
    signal: runFields.signal,
  }),
]);

export type RefitOptions = t.OutputOf<typeof refitOptions>;

/** As JSON, it is the document that `cistron refit --json` prints. */
export interface RefitResult extends FitResult {
  /** In the order in which the formula first names them. */
  readonly parameters: readonly Estimate[];
}

/**
 * Fits the named parameters of your own formula or, if it has none, its numbers.
 *
 * @example const { parameters } = await refit(rows, { formula: 'a * exp(-k * t)', params: { k: { min: 0 } } });
 */
export async function refit(table: Table, options: RefitOptions): Promise<RefitResult> {
  const startedAt = performance.now();
  const decoded = decode(refitOptions, options, 'the options');
  const { formula, params = {}, inputs, exclude = [], seed = DEFAULT_SEED, signal } = decoded;
  const loss = lossFrom(decoded.loss ?? 'mse');
  const frame = frameOf(table);
  const guesses = guessesIn(params);
  const { columns, parameters: names } = namesIn(formula, frame, [...guesses.keys()]);
  const read = inputsFor(frame, columns);
  const [listed, excluded] = [inputs, exclude].map((list) => list?.map((name) => ownName(frame, name)));
  const isIn = (list: readonly string[] | undefined, name: string) =>
    list?.some((other) => other === name || other === indicatorNamed(frame, name)?.source?.column);
  const barred = read.find((name) => isIn(excluded, name) || isIn(listed, name) === false);
  if (barred !== undefined)
    throw new InputError(`The formula reads "${barred}", which is not among the inputs.`);

  const split = splitDecoded(frame, { ...decoded, inputs: read });
  const train = rowsWith(split, columns)?.train;
  if (!train) throw new InputError(`Each training row of ${frame.source} lacks one of the formula's inputs.`);
  const parametric =
    names.length > 0
      ? withNamedParameters(formula, train.inputs, new Map(names.map((name) => [name, guesses.get(name)])))
      : withFreeNumbers(formula, train.inputs);
  if (parametric.parameters.length === 0)
    throw new InputError('The formula has nothing to fit. Give it a parameter, such as the a of "a * x".');

  const random = new Random(seed);
  const landscape = new Landscape(parametric, train, loss);
  // This refuses a target that the loss cannot judge, in the whole table and not just a sample.
  landscape.evaluator.baseline(loss);
  const best = await bestFit(landscape, random, signal);
  const parameters = estimatesAt(landscape, best, random);

  const tree = treeAt(parametric, best.values);
  const model = new Model(tree, train.target.name);
  const fitted = { model, train: scoreOn(tree, train), error: best.error };
  const result = fitResult({ chosen: fitted, front: [fitted] }, split, loss, () => ({
    seed,
    generations: best.rounds,
    evaluations: best.evaluations,
    meanLength: model.length,
    stopReason: signal?.aborted ? 'aborted' : 'starts',
    seconds: (performance.now() - startedAt) / 1000,
  }));
  return Object.assign(result, { parameters });
}

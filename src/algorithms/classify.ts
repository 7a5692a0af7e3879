import * as t from 'io-ts';
import { concatMap, defer, from, map, type Observable } from 'rxjs';
import {
  type Classes,
  classesOf,
  type Label,
  labelNamed,
  oneAgainstRest,
  withClassNumbers,
} from '../data/labels.js';
import { lastBut } from '../data/roles.js';
import { assertApart, type DataSummary, rowsWith, type Split, splitDecoded } from '../data/split.js';
import { frameOf, type Table } from '../data/table.js';
import { constant } from '../encoding/build.js';
import { vocabulary } from '../encoding/vocabulary.js';
import { spreadOf } from '../evaluation/statistics.js';
import type { ClassScore } from '../model/class-score.js';
import { Classifier, labelCodec, probabilityName } from '../model/classifier.js';
import { Model } from '../model/model.js';
import { positive, satisfying } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';
import { FieldError } from '../validation/field-error.js';
import { InputError } from '../validation/input-error.js';
import { search } from './fit.js';
import { fitOptions } from './fit-options.js';
import { TAKEN } from './named-search.js';
import { type Progress, resultOf, secondsSince, shareOfTime } from './progress.js';
import type { FitResult, RunSummary } from './result.js';
import { withModel } from './result.js';

/** They speak of a measured value. */
const FOR_VALUES = [
  'loss',
  'sigma',
  'folds',
  'template',
  'params',
  'perGroup',
  'units',
  'unitConstants',
  'convex',
  'concave',
  'bounds',
] as const;
const shared = Object.fromEntries(
  Object.entries(fitOptions.props).filter(([name]) => !FOR_VALUES.includes(name as never)),
) as Omit<typeof fitOptions.props, (typeof FOR_VALUES)[number]>;

export const classifyOptions = t.partial({
  ...shared,
  /** One class to tell from all the others. */
  positive: labelCodec,
  /** For each label, how much its rows count; 1 unless given. `balanced` makes all classes count alike. */
  classWeights: satisfying<'balanced' | Readonly<Record<string, number>>>(
    '"balanced", or a number above 0 for each of some labels',
    (weights) => weights === 'balanced' || t.record(t.string, positive).is(weights),
  ),
});

export type ClassifyOptions = t.OutputOf<typeof classifyOptions>;
type Settings = t.TypeOf<typeof classifyOptions>;

/** As JSON, it is the document that `cistron fit --classify --json` prints. */
export interface ClassResult extends RunSummary {
  /** The second class's probability, if there are only two. */
  readonly formula: string | null;
  readonly classes: readonly Label[];
  readonly train: ClassScore;
  readonly test?: ClassScore;
  /** Each formula's own search, which gives the probability of its class against the rest. */
  readonly searches: readonly (FitResult & { readonly label: Label })[];
  readonly data?: DataSummary;
  readonly notes: readonly string[];
  /** Not enumerable, so it stays out of JSON. */
  readonly model: Classifier;
}

/** The progress of one class's search. */
export interface ClassProgress extends Omit<Progress, 'result'> {
  readonly label: Label;
  /** That search alone, as it stands. */
  readonly search: Progress;
  /** The whole classifier. A class whose search has not begun gets its share of the rows as its probability. */
  result(): ClassResult;
}

/** The classes, and the rows with each label as its place among them. */
export function labelledSplit(table: Table, settings: Settings): Classes & { readonly split: Split } {
  const { weights, time, group, testTable } = settings;
  const frame = frameOf(table);
  const others = [weights, time, group].map((name) => name && frame.nameOf(name));
  const target = frame.nameOf(settings.target ?? lastBut(frame.names, others));
  const classes = classesOf(frame, target, settings.positive);
  const tested = testTable && withClassNumbers(frameOf(testTable, 'the test table'), target, classes);
  return {
    ...classes,
    split: splitDecoded(withClassNumbers(frame, target, classes), { ...settings, target, testTable: tested }),
  };
}

function weightsOf(
  { train }: Split,
  classes: readonly Label[],
  wished: Settings['classWeights'],
): number[] | undefined {
  if (wished === 'balanced')
    return classes.map(
      (_, place) =>
        train.rows / classes.length / (train.target.values.filter((value) => value === place).length || 1),
    );
  const given = new Map(
    Object.entries(wished ?? {}).map(([name, weight]) => [labelNamed(name, classes), weight]),
  );
  return wished && classes.map((label) => given.get(label) ?? 1);
}

function notesOnAbsentClasses({ train }: Split, classes: readonly Label[]): string[] {
  const present = new Set(train.target.values);
  if (present.size < 2)
    throw new InputError(
      `All training rows have the label "${classes[train.target.values[0]]}". If the table is sorted, give a test fraction in place of ranges.`,
    );
  return classes.flatMap((label, place) =>
    present.has(place) ? [] : `No training row has the label "${label}", so it is never predicted.`,
  );
}

/** A classifier's scores on the rows of a split that are complete in its inputs. */
export function classScores(model: Classifier, split: Split): Pick<ClassResult, 'train' | 'test'> {
  const { train, test } = rowsWith(split, model.shares.used) ?? split;
  return { train: model.scoreOn(train), test: test && model.scoreOn(test) };
}

/** The search of `classify` as a cold Observable: one class after another, with one item for each generation. */
export const classifyStream = (table: Table, options: ClassifyOptions = {}): Observable<ClassProgress> =>
  defer(() => {
    const settings = decode(classifyOptions, options, 'the options');
    const { timeLimit, startedAt = performance.now() } = settings;
    const { algorithm = 'discovery' } = settings;
    if (algorithm === 'gsgp' || !(TAKEN[algorithm] as readonly string[]).includes('loss'))
      throw new FieldError('the options', 'algorithm', `cannot be ${algorithm}, which does not classify.`);
    assertApart(settings);
    const { split, ...classes } = labelledSplit(table, settings);
    const target = split.train.target.name;
    const labels = classes.classes.length === 2 ? classes.classes.slice(1) : classes.classes;
    const single = (['checkpointFile', 'resume', 'from', 'start'] as const).find(
      (name) => settings[name] !== undefined,
    );
    if (single && labels.length > 1)
      throw new FieldError('the options', single, 'applies only to two classes. Name a positive one.');
    const absences = notesOnAbsentClasses(split, classes.classes);
    const weights = weightsOf(split, classes.classes, settings.classWeights);
    const splits = labels.map((label) =>
      oneAgainstRest(split, classes.classes.indexOf(label), probabilityName(target, label), weights),
    );
    const finished: FitResult[] = [];

    function resultWith(results: readonly FitResult[]): ClassResult {
      const models = splits.map((own, at) => results[at]?.model ?? baseRate(own));
      const model = new Classifier(target, classes, models);
      const { seed, meanLength, stopReason, resumedFrom, checkpointFailure, data } =
        results.findLast((result) => result.stopReason !== 'constant') ?? results[0];
      const sum = (field: 'generations' | 'evaluations') =>
        results.reduce((all, result) => all + result[field], 0);
      const fields = {
        ...{ formula: model.formula, classes: model.classes, ...classScores(model, split) },
        searches: results.map((result, at) => Object.assign(result, { label: labels[at] })),
        ...{ seed, generations: sum('generations'), evaluations: sum('evaluations'), meanLength, stopReason },
        ...{ resumedFrom, checkpointFailure, seconds: secondsSince(startedAt), data },
        notes: [...new Set(results.flatMap(({ notes }) => notes))]
          .filter((note) => !note.includes('R²'))
          .concat(absences),
      };
      return withModel(fields, model);
    }

    function described(progress: Progress, at: number): ClassProgress {
      // A search is tidied as it ends, within its own part of the time.
      if (progress.stopReason !== undefined) finished[at] = progress.result();
      const own = progress.stopReason === undefined ? progress.result : () => finished[at];
      return Object.create(progress, {
        label: { value: labels[at] },
        search: { value: Object.assign(progress, { result: own }) },
        result: { value: () => resultWith([...finished.slice(0, at), own()]) },
      });
    }

    return from(splits).pipe(
      concatMap((own, at) => {
        const part = {
          ...settings,
          loss: 'logistic',
          probability: true,
          startedAt,
          timeLimit: shareOfTime(timeLimit, startedAt, splits.length - at),
        };
        return search(own, part).pipe(map((progress) => described(progress, at)));
      }),
    );
  });

function baseRate({ train }: Split): Model {
  return new Model(
    constant(vocabulary([]), spreadOf(train.target.values, train.weights).mean),
    train.target.name,
  );
}

/**
 * Finds short formulas for the probabilities of a column's labels, by the logistic loss.
 *
 * @example const { model, test } = await classify(rows, { target: 'species', testFraction: 0.2 });
 */
export const classify = (table: Table, options?: ClassifyOptions): Promise<ClassResult> =>
  resultOf(classifyStream(table, options));

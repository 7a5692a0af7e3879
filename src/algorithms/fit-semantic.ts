import * as t from 'io-ts';
import { defer, map, type Observable } from 'rxjs';
import { builtInWorker } from '#built-in-worker';
import {
  assertApart,
  type DataSummary,
  type Rows,
  rowsWith,
  type Split,
  splitDecoded,
  splitOptions,
} from '../data/split.js';
import type { Table } from '../data/table.js';
import { printedSize } from '../encoding/format.js';
import { sampleOf } from '../model/sample.js';
import { type Score, scoreOf } from '../model/score.js';
import { SemanticModel } from '../model/semantic-model.js';
import type { Semantic } from '../operators/geometric/semantics.js';
import { DEFAULT_SEED } from '../random/random.js';
import { evolve } from '../streams/evolve.js';
import { runFields } from '../streams/run-options.js';
import type { Snapshot } from '../streams/state.js';
import { decode } from '../validation/decode.js';
import { builtIn } from './built-in.js';
import { fitOptions } from './fit-options.js';
import { resultOf, type Standing, secondsSince, standingAt, summaryOf } from './progress.js';
import { SEARCH_ROWS } from './regress.js';
import { notesOnRows, type RunSummary, withModel } from './result.js';

const { symbols, startedAt: start, worker: source } = fitOptions.props;
export const semanticOptions = t.partial({
  ...splitOptions.props,
  ...runFields,
  symbols,
  startedAt: start,
  worker: source,
});

export type SemanticOptions = t.OutputOf<typeof semanticOptions>;

export interface SemanticResult extends RunSummary {
  readonly formula: null;
  /** Summed over the steps. */
  readonly length: number;
  readonly size: number;
  readonly train: Score;
  readonly test?: Score;
  readonly front: readonly [];
  readonly data?: DataSummary;
  readonly leftOut: number;
  readonly notes: readonly string[];
  /** Not enumerable, so it stays out of JSON. */
  readonly model: SemanticModel;
}

export interface SemanticProgress extends Standing {
  readonly snapshot: Snapshot<Semantic>;
  /** On the rows of the search. */
  readonly best: { readonly formula: null; readonly train: Score };
  result(): SemanticResult;
}

const DEFAULT_GENERATIONS = 300;
/** Scoring walks the winner's ancestry, which is about this share of all that the search computed on as many rows. */
const SCORING_SHARE = 0.05;

function semanticResult({ lineage }: Semantic, split: Split, run: () => RunSummary): SemanticResult {
  const model = new SemanticModel(lineage, split.train.target.name);
  const { train, test, leftOut } = rowsWith(split, model.used) ?? (split as Rows);
  const scores = {
    train: scoreOf(model.valuesOn(train), train),
    test: test && scoreOf(model.valuesOn(test), test),
  };
  const fields = {
    formula: null,
    length: model.steps.reduce((sum, { tree }) => sum + tree.nodes.length, 0),
    size: model.steps.reduce((sum, { tree }) => sum + printedSize(tree), 0),
    ...scores,
    front: [] as const,
    ...run(),
    data: split.data,
    leftOut,
    notes: notesOnRows(split, leftOut, scores),
  };
  return withModel(fields, model);
}

/** The search of `fitSemantic` as a cold Observable, with one item for each generation. */
export const fitSemanticStream = (
  table: Table,
  options: SemanticOptions = {},
): Observable<SemanticProgress> =>
  defer(() => {
    const settings = decode(semanticOptions, options, 'the options');
    const {
      seed = DEFAULT_SEED,
      startedAt = performance.now(),
      worker = builtInWorker,
      timeLimit,
    } = settings;
    assertApart(settings);
    const split = splitDecoded(table, settings);
    const problem = sampleOf(split.train, SEARCH_ROWS);
    const scoring = (SCORING_SHARE * (split.train.rows + (split.test?.rows ?? 0))) / problem.rows;
    const run = Object.fromEntries(Object.entries(settings).filter(([name]) => name in runFields));
    const isDefault = (timeLimit ?? settings.evaluations) === undefined;
    return evolve(builtIn.gsgp({ symbols: settings.symbols }), {
      ...{ ...run, problem, seed, worker },
      generations: settings.generations ?? (isDefault ? DEFAULT_GENERATIONS : undefined),
      timeLimit: timeLimit && Math.max((timeLimit - secondsSince(startedAt)) / (1 + scoring), 0.001),
    }).pipe(
      map((snapshot) => ({
        ...standingAt(snapshot, split, { seed, startedAt }),
        snapshot,
        get best() {
          return { formula: null, train: scoreOf(snapshot.best.genome.values, problem) };
        },
        result: () =>
          semanticResult(snapshot.best.genome, split, () =>
            summaryOf({ ...standingAt(snapshot, split, { seed, startedAt }), snapshot }),
          ),
      })),
    );
  });

/**
 * Fits a table by geometric semantic GP. The model predicts, saves and exports, but is too long to read.
 *
 * @example const { model, test } = await fitSemantic(table, { testFraction: 0.2, timeLimit: 10 });
 */
export const fitSemantic = (table: Table, options?: SemanticOptions): Promise<SemanticResult> =>
  resultOf(fitSemanticStream(table, options));

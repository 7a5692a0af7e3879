import { concatMap, defer, from, map, type Observable } from 'rxjs';
import { frameOf, type Table } from '../data/table.js';
import { ModelSet } from '../model/model-set.js';
import { names, satisfying } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';
import { FieldError } from '../validation/field-error.js';
import { fitStream } from './fit.js';
import type { FitOptions } from './fit-options.js';
import { type Progress, resultOf, shareOfTime } from './progress.js';
import type { FitResult } from './result.js';
import { withModel } from './result.js';

/** As JSON, it is the document that `cistron fit --target a,b --json` prints. */
export interface EachResult {
  /** One for each target whose search has begun. */
  readonly results: readonly (FitResult & { readonly target: string })[];
  /** Not enumerable, so it stays out of JSON. */
  readonly model: ModelSet;
}

export interface EachProgress extends Omit<Progress, 'result'> {
  readonly target: string;
  result(): EachResult;
}

export type EachOptions = Omit<FitOptions, 'target' | 'checkpointFile' | 'resume' | 'from'>;

const targetList = satisfying<readonly string[]>(
  'a list of at least one name',
  (list) => names.is(list) && list.length > 0,
);

/** The search of `fitEach` as a cold Observable: one target after another, each with an equal part of a time limit. */
export const fitEachStream = (
  table: Table,
  targets: readonly string[],
  options: EachOptions = {},
): Observable<EachProgress> =>
  defer(() => {
    const frame = frameOf(table);
    const all = [...new Set(decode(targetList, targets, 'the targets').map((name) => frame.nameOf(name)))];
    const single = ['target', 'checkpointFile', 'resume', 'from'].find(
      (name) => Reflect.get(options, name) !== undefined,
    );
    if (single) throw new FieldError('the options', single, 'applies only to one target.');
    const { exclude = [], template, timeLimit, startedAt = performance.now() } = options;
    const optionsFor = (target: string) => ({
      ...{ ...options, target, startedAt },
      ...(template === undefined && { exclude: [...exclude, ...all.filter((other) => other !== target)] }),
    });
    // A fault in the last target must not cost the searches before it.
    for (const target of all.slice(1)) assertSearchable(frame, optionsFor(target));
    const finished: EachResult['results'][number][] = [];
    return from(all).pipe(
      concatMap((target, at) =>
        fitStream(frame, {
          ...optionsFor(target),
          timeLimit: shareOfTime(timeLimit, startedAt, all.length - at),
        }).pipe(
          map((progress) => {
            const own = () => Object.assign(progress.result(), { target });
            if (progress.stopReason !== undefined) finished[at] = own();
            function result(): EachResult {
              const results = [
                ...finished.slice(0, at),
                progress.stopReason === undefined ? own() : finished[at],
              ];
              return withModel({ results }, new ModelSet(results.map(({ model }) => model)));
            }
            return Object.create(progress, { target: { value: target }, result: { value: result } });
          }),
        ),
      ),
    );
  });

const assertSearchable = (table: Table, options: FitOptions) => {
  let refusal: unknown;
  fitStream(table, { ...options, threads: 1, cluster: undefined, folds: undefined })
    .subscribe({
      error: (error) => {
        refusal = error;
      },
    })
    .unsubscribe();
  if (refusal) throw refusal;
};

/**
 * Finds a formula for each of several columns. None of them is an input to another.
 *
 * @example const { model } = await fitEach(rows, ['yield', 'purity']);
 */
export const fitEach = (
  table: Table,
  targets: readonly string[],
  options?: EachOptions,
): Promise<EachResult> => resultOf(fitEachStream(table, targets, options));

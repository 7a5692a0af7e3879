import {
  AsyncSubject,
  concatMap,
  defer,
  finalize,
  type MonoTypeOperatorFunction,
  map,
  of,
  switchMap,
} from 'rxjs';
import { host } from '#host';
import type { Split } from '../data/split.js';
import { Model } from '../model/model.js';
import type { SavedModel } from '../model/saved-model.js';
import type { Packed } from '../operators/space.js';
import type { WorkerSource } from '../streams/host/host.js';
import { serve } from '../streams/threads/serve.js';
import { InputError } from '../validation/input-error.js';
import { algorithmOf, builtIn } from './built-in.js';
import type { NamedSearch } from './named-search.js';
import { finalResult, genomesOf, type Progress, secondsSince, summaryOf } from './progress.js';
import { preparation, type RegressOptions } from './regress.js';
import { assembled, type FitResult, type RunSummary } from './result.js';

/** All of it is plain data. */
interface Job {
  readonly type: 'cistron/finish';
  readonly split: Split;
  readonly search: NamedSearch;
  readonly finishing: Pick<
    RegressOptions,
    'tidy' | 'shrink' | 'probability' | 'choose' | 'maxSize' | 'start' | 'searchRows' | 'timeLimit'
  >;
  readonly genomes: Packed;
  readonly run: RunSummary;
}

type Finished = { readonly type: 'finished'; readonly fields: FitResult; readonly model: SavedModel };
type Reply =
  { readonly type: 'listening' } | { readonly type: 'refused'; readonly message: string } | Finished;

const SHORTEST_LIMIT = 0.001;

/** Makes this worker serve the built-in algorithms, and tidy the results of `fit`. The package's own worker calls it. */
export function serveBuiltIn(): void {
  const parent = host.parent<Reply, Job>();
  parent?.listen((job) => {
    if (job?.type !== 'cistron/finish') return;
    const { space, report } = preparation(algorithmOf(job.search), job.split, job.finishing);
    try {
      const result = finalResult(job.split, report, space.unpack(job.genomes), job.run);
      parent.send({ type: 'finished', fields: result, model: result.model.toJSON() });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      parent.send({ type: 'refused', message: error.message });
    }
  });
  serve(builtIn);
}

function rebuilt({ fields, model }: Finished, split: Split, startedAt: number): FitResult {
  const result = assembled({ ...fields, seconds: secondsSince(startedAt) }, split, () =>
    Model.fromJSON(model),
  );
  for (const [at, member] of result.front.entries())
    Object.defineProperty(member, 'model', { get: () => result.model.pick(at) });
  return result;
}

/** Holds back the last item until a worker has tidied its result, which would freeze a page for a second. */
export const finishedElsewhere =
  (
    job: Pick<Job, 'split' | 'search' | 'finishing'>,
    worker: WorkerSource,
    startedAt: number,
  ): MonoTypeOperatorFunction<Progress> =>
  (search) =>
    defer(() => {
      const thread = host.start<Job, Reply>(worker);
      const [listening, finished] = [new AsyncSubject<Reply>(), new AsyncSubject<Reply>()];
      thread.onFailure((error) => {
        for (const awaited of [listening, finished]) awaited.error(error);
      });
      thread.listen((reply) => {
        if (reply.type === 'refused') return finished.error(new InputError(reply.message));
        const awaited = reply.type === 'finished' ? finished : listening;
        awaited.next(reply);
        awaited.complete();
      });

      function finish(last: Progress) {
        const { timeLimit } = job.finishing;
        thread.send({
          ...job,
          type: 'cistron/finish',
          finishing: {
            ...job.finishing,
            timeLimit: timeLimit && Math.max(timeLimit - secondsSince(startedAt), SHORTEST_LIMIT),
          },
          genomes: algorithmOf(job.search).space(job.split.train).pack(genomesOf(last.snapshot)),
          run: summaryOf(last),
        });
        return finished.pipe(
          map((reply) => rebuilt(reply as Finished, job.split, startedAt)),
          map((result) => Object.assign(last, { result: () => result })),
        );
      }

      // An error follows a failed run's last item at once, and would overtake it.
      const isLast = ({ stopReason }: Progress) => stopReason !== undefined && stopReason !== 'failed';
      return search.pipe(
        concatMap((progress) =>
          isLast(progress) ? listening.pipe(switchMap(() => finish(progress))) : of(progress),
        ),
        finalize(thread.terminate),
      );
    });

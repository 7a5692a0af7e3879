import { type Observable, type Observer, tap } from 'rxjs';
import { resultOf, type Standing } from '../algorithms/progress.js';
import type { RunSummary } from '../algorithms/result.js';
import type { Score } from '../model/score.js';
import { WorkerError } from '../streams/threads/worker-error.js';
import { InputError } from '../validation/input-error.js';
import { print } from './terminal.js';

/** What a display reads of a search. */
export interface Shown extends Standing {
  readonly best: { readonly train: Score; readonly formula: string | null; readonly size?: number };
}

export type Display<Item = Shown> = Partial<Observer<Item>>;

/** Runs a search to its end, showing it on the way, and delivers the best result even if the run then fails. */
export async function finish<Item extends { result(): Result }, Result extends object>(
  search: Observable<Item & { result(): Result }>,
  display: Display<NoInfer<Item>>,
  deliver: (result: Result) => void | Promise<void>,
): Promise<void> {
  const result = await resultOf<Result>(search.pipe(tap<Item>(display))).catch(async (error) => {
    if (error instanceof WorkerError && error.result) await deliver(error.result);
    throw error;
  });
  await deliver(result);
  const { checkpointFailure } = result as Partial<RunSummary>;
  if (checkpointFailure) throw new InputError(checkpointFailure);
}

export const printJson = (result: object): void =>
  print(process.stdout, JSON.stringify(result, null, 2).split('\n'));

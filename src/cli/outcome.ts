import { type Observable, type Observer, tap } from 'rxjs';
import { type Progress, resultOf } from '../algorithms/progress.js';
import type { FitResult } from '../algorithms/result.js';
import { WorkerError } from '../streams/threads/worker-error.js';
import { InputError } from '../validation/input-error.js';
import { print } from './terminal.js';

export type Display = Partial<Observer<Progress>>;

/** Runs a search to its end, showing it on the way, and delivers the best result even if the run then fails. */
export async function finish(
  search: Observable<Progress>,
  display: Display,
  deliver: (result: FitResult) => void | Promise<void>,
): Promise<void> {
  const result = await resultOf(search.pipe(tap(display))).catch(async (error) => {
    if (error instanceof WorkerError && error.result) await deliver(error.result);
    throw error;
  });
  await deliver(result);
  if (result.checkpointFailure) throw new InputError(result.checkpointFailure);
}

export const printJson = (result: object): void =>
  print(process.stdout, JSON.stringify(result, null, 2).split('\n'));

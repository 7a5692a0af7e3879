import { lastValueFrom, type Observable, type Observer, tap } from 'rxjs';
import type { Progress } from '../algorithms/progress.js';
import type { FitResult } from '../algorithms/result.js';
import { print } from './terminal.js';

export type Display = Partial<Observer<Progress>>;

/** Runs a search to its end, showing it on the way. */
export const finish = async (search: Observable<Progress>, display: Display): Promise<FitResult> =>
  (await lastValueFrom(search.pipe(tap(display)))).result();

export const printJson = (result: FitResult): void =>
  print(process.stdout, JSON.stringify(result, null, 2).split('\n'));

import { fromEvent, map, merge, NEVER, type Observable, of, take, timer } from 'rxjs';

/** A timer that is set for longer than this many milliseconds fires at once. */
const LONGEST_TIMER = 2 ** 31 - 1;

/** Emits, once, the reason to end a run without waiting for its generation. */
export function interruption(timeLimit?: number, signal?: AbortSignal): Observable<'timelimit' | 'aborted'> {
  const timeUp = timeLimit === undefined ? NEVER : timer(Math.min(1000 * timeLimit, LONGEST_TIMER));
  const aborted = signal ? fromEvent(signal, 'abort') : NEVER;
  if (signal?.aborted) return of('aborted');
  return merge(
    timeUp.pipe(map(() => 'timelimit' as const)),
    aborted.pipe(map(() => 'aborted' as const)),
  ).pipe(take(1));
}

import { defer, merge, mergeMap, Observable, of, switchMap, timer } from 'rxjs';
import { host } from '#host';
import type { Space } from '../operators/space.js';
import type { Algorithm } from './algorithm.js';
import { type Breeder, breeder } from './breeding.js';
import type { RunOptions } from './run-options.js';
import { servedAt } from './threads/address.js';
import { workers } from './threads/workers.js';

/** A run that ends within this many milliseconds would gain nothing from starting workers. */
const SMALL_JOB = 15;
/** With more threads than this, the calling thread has enough to do in feeding the others. */
const MOST_THREADS_WITH_CALLER = 4;

const hostsTurn = new Observable<void>((subscriber) =>
  host.soon(() => {
    subscriber.next();
    subscriber.complete();
  }),
);

/** The breeders of a run, each as it becomes ready. Unsubscribing ends the workers. */
export function lanesFor<G, S extends Space<G>, P>(
  algorithm: Algorithm<G, S, P>,
  space: S,
  { problem, worker: source, threads = host.cores(), offload = host.isPage }: RunOptions<G, P>,
): Observable<Breeder<G>> {
  const breed = breeder(algorithm, space);
  const inline: Breeder<G> = (round, chunk) => hostsTurn.pipe(switchMap(() => breed(round, chunk)));
  if (!source || (threads === 1 && !offload)) return of(inline);

  const address = servedAt(algorithm);
  const callerStays = !offload && threads <= MOST_THREADS_WITH_CALLER;
  const count = callerStays ? threads - 1 : threads;
  // Each worker is two lanes, so that its next chunk is already waiting when it finishes one.
  const remote = defer(() => workers({ count, source, address, problem, space })).pipe(
    mergeMap(({ breed: lane }) => [lane, lane]),
  );
  if (offload) return remote;
  return merge(of(inline), timer(SMALL_JOB).pipe(switchMap(() => remote)));
}

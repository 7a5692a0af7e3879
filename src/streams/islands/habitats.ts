import * as t from 'io-ts';
import { map, Observable, of } from 'rxjs';
import { host } from '#host';
import type { Space } from '../../operators/space.js';
import { InputError } from '../../validation/input-error.js';
import type { Algorithm } from '../algorithm.js';
import type { Cluster } from '../cluster.js';
import { packedState, packState, unpackState } from '../packed-state.js';
import type { RunOptions } from '../run-options.js';
import { servedAt } from '../threads/address.js';
import { WorkerError } from '../threads/worker-error.js';
import { workers } from '../threads/workers.js';
import { type Habitat, habitat } from './epoch.js';

/** A cluster takes all islands at once. */
function inCluster<G, S extends Space<G>, P>(
  cluster: Cluster,
  algorithm: Algorithm<G, S, P>,
  space: S,
  { problem, worker }: RunOptions<G, P>,
): Observable<Habitat<G>> {
  const { isOwn, ...address } = servedAt(algorithm);
  if (isOwn && !(worker instanceof URL))
    throw new InputError("For a cluster to run your own algorithm, give its module's URL as the `worker`.");
  const data = { ...address, problem };
  const ending = t.type({ state: packedState, stopReason: t.string });
  return new Observable((subscriber) => {
    const session = cluster.open();
    const live: Habitat<G> = (epoch) =>
      session
        .run(
          {
            ...epoch,
            kind: 'epoch',
            module: isOwn ? `${worker}` : undefined,
            state: packState(epoch.state, space),
          },
          data,
        )
        .pipe(
          map((reply) => {
            if ('error' in reply)
              throw reply.isBadInput ? new InputError(reply.error) : new WorkerError(reply.error);
            if (!ending.is(reply.result)) throw new WorkerError("A worker's reply is damaged.");
            return { ...reply.result, state: unpackState(reply.result.state, space) };
          }),
        );
    for (let island = 0; island < (algorithm.islands?.count ?? 1); island++) subscriber.next(live);
    return () => session.close();
  });
}

/** The places where a run's islands can live, each as it becomes ready. Unsubscribing frees them. */
export function habitatsFor<G, S extends Space<G>, P>(
  algorithm: Algorithm<G, S, P>,
  space: S,
  options: RunOptions<G, P>,
): Observable<Habitat<G>> {
  const { problem, cluster, worker: source, threads = host.cores(), offload = host.isPage } = options;
  if (cluster) return inCluster(cluster, algorithm, space, options);
  const count = Math.min(threads, algorithm.islands?.count ?? 1);
  if (!source || (count === 1 && !offload)) return of(habitat(algorithm, space, problem));
  return workers({ count, source, address: servedAt(algorithm), problem, space }).pipe(
    map(({ live }) => live),
  );
}

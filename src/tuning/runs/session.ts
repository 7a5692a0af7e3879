import * as t from 'io-ts';
import { defer, finalize, type Observable } from 'rxjs';
import { host } from '#host';
import type { Session } from '../../streams/cluster.js';
import { clusterField, runFields } from '../../streams/run-options.js';
import { satisfying } from '../../validation/codecs.js';
import { Pool } from './pool.js';
import type { RunRecord } from './record.js';

export const sessionOptions = t.partial({
  /** How many runs go at once, each on a thread of its own: by default one for each core, and 256 on a cluster. */
  threads: runFields.threads,
  /** Other machines to make the runs. */
  cluster: clusterField,
  /** Runs that were saved before. They are emitted again, and not repeated. */
  earlier: satisfying<readonly RunRecord[]>('a list of runs', Array.isArray),
});

export type SessionOptions = t.TypeOf<typeof sessionOptions>;

const RUNS_IN_A_CLUSTER = 256;

/** Gives `work` its workers and the number of runs to keep going, for as long as it lasts. */
export const inSession = <T>(
  { cluster, threads }: SessionOptions,
  work: (session: Session, concurrency: number) => Observable<T>,
): Observable<T> =>
  defer(() => {
    const session = cluster?.open() ?? new Pool();
    return work(session, threads ?? (cluster ? RUNS_IN_A_CLUSTER : host.cores())).pipe(
      finalize(() => session.close()),
    );
  });

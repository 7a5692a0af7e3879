import { deserialize } from 'node:v8';
import { Worker } from 'bullmq';
import * as t from 'io-ts';
import { exhaustMap, filter, firstValueFrom, interval, takeUntil } from 'rxjs';
import { host } from '#host';
import type { Notify } from '../../streams/cluster.js';
import { runFields } from '../../streams/run-options.js';
import { Pool } from '../../tuning/runs/pool.js';
import { exportsOf } from '../../tuning/runs/trial.js';
import { callable, satisfying } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { shown } from '../../validation/input-error.js';
import { connect, placeOf } from './connection.js';
import { asText, checksumOf, fromText, jobCodec, keyOfRun, queueFor, taskCodec, VERSION } from './jobs.js';

const workerOptions = t.partial({
  /** How many jobs run at once; one for each core by default. */
  threads: runFields.threads,
  /** The only code beside ours that it runs. */
  modules: satisfying<readonly URL[]>(
    'a list of URLs',
    (value) => Array.isArray(value) && value.every((url) => url instanceof URL),
  ),
  notify: callable<Notify>(),
});

export type WorkerOptions = t.TypeOf<typeof workerOptions>;

/** The threads do the work, so this one is always free to renew a short lock. By default BullMQ fails a job at its second stall. */
const STALLS = { lockDuration: 4000, stalledInterval: 2000, maxStalledCount: 10 };
const MILLISECONDS_BETWEEN_CHECKS = 500;
const TABLES_KEPT = 4;

/** Takes jobs from Redis until it is closed. Closing gives its jobs back. */
export async function startWorker(
  url: string,
  options: WorkerOptions = {},
): Promise<{ close(): Promise<void> }> {
  const {
    threads = host.cores(),
    modules = [],
    notify = console.warn,
  } = decode(workerOptions, options, 'the options');
  const served = new Map([undefined, ...modules.map(String)].map((module) => [queueFor(module), module]));
  for (const module of modules) await exportsOf(module.href);
  const redis = await connect(url, notify);
  const pool = new Pool(new URL('../../cluster/thread.js', import.meta.url));
  const tables = new Map<string, Promise<object>>();
  let isClosing = false;

  function dataOf(run: string, checksum: string): Promise<object> {
    const data = tables.getOrInsertComputed(checksum, async () => {
      const bytes = await redis.hgetBuffer(keyOfRun(run), checksum);
      if (bytes && checksumOf(bytes) === checksum) return deserialize(bytes);
      tables.delete(checksum);
      throw new Error('Its data is gone.');
    });
    if (tables.size > TABLES_KEPT) tables.delete([...tables.keys()][0]);
    return data;
  }

  /** A job that throws is dropped. If its run still wants it, it comes again. */
  async function replyTo(job: unknown, queue: string): Promise<object | string> {
    const { version } = Object(job);
    if (version !== VERSION)
      return {
        refused: `A worker has cistron ${VERSION}, and refuses jobs from ${shown(version)}. Install one version everywhere.`,
      };
    const task = fromText(Object(job).task);
    if (!jobCodec.is(job) || !taskCodec.is(task)) return { refused: 'A worker got a damaged job.' };
    const { run, data } = job;
    const module = served.get(queue);
    if (queueFor(module) !== queue)
      return { refused: "A worker's module has changed since it was started. Start it again." };
    const isUnwanted = async () => isClosing || !(await redis.exists(keyOfRun(run)));
    if (await isUnwanted()) throw new Error('Its run has ended.');
    const unwanted = interval(MILLISECONDS_BETWEEN_CHECKS).pipe(exhaustMap(isUnwanted), filter(Boolean));
    return asText(
      await firstValueFrom(pool.run({ ...task, module }, await dataOf(run, data)).pipe(takeUntil(unwanted))),
    );
  }

  const workers = Array.from(served.keys(), (queue) =>
    new Worker(queue, ({ data }) => replyTo(data, queue), {
      connection: redis,
      concurrency: threads,
      ...STALLS,
    }).on('error', () => {}),
  );
  await Promise.all(workers.map((worker) => worker.waitUntilReady()));
  notify(`Taking jobs from ${placeOf(url)} on ${threads} thread${threads === 1 ? '' : 's'}.`);
  return {
    async close() {
      isClosing = true;
      await Promise.all(workers.map((worker) => worker.close(redis.status !== 'ready')));
      pool.close();
      redis.disconnect();
    },
  };
}

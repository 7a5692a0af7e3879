import { setTimeout as sleep } from 'node:timers/promises';
import { serialize } from 'node:v8';
import { type Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import { Observable, type Subscriber } from 'rxjs';
import { pastLimit } from '../../data/limits.js';
import { memoised } from '../../math/memoised.js';
import type { Session, Task, TaskReply } from '../../streams/cluster.js';
import { InputError } from '../../validation/input-error.js';
import { connect, type Notify, placeOf } from './connection.js';
import { checksumOf, keyOfRun, QUEUE, queueOn, replyCodec, sweep, VERSION } from './jobs.js';

/** The keys of a run that was killed last this long. */
const LEASE_SECONDS = 30;
const MILLISECONDS = { betweenRounds: 1000, toTidy: 1000 };
/** Redis takes no longer value. */
const MOST_BYTES = 512e6;

const stored = memoised((data: object) => {
  const bytes = serialize(data);
  if (bytes.length > MOST_BYTES) throw pastLimit('the table', `${MOST_BYTES / 1e6} MB on a cluster`);
  return { bytes, checksum: checksumOf(bytes) };
});

interface Pending {
  readonly task: Task;
  readonly data: ReturnType<typeof stored>;
  readonly awaiting: Subscriber<TaskReply>;
}

interface Link {
  readonly redis: Redis;
  readonly queue: Queue;
  readonly events: QueueEvents;
}

/**
 * One run's jobs. Whatever Redis or a worker loses is simply handed out again: a job gives the
 * same reply each time, and only the first counts.
 */
export class RedisSession implements Session {
  readonly #run = crypto.randomUUID();
  readonly #key = keyOfRun(this.#run);
  readonly #pending = new Map<string, Pending>();
  readonly #uploaded = new Set<string>();
  readonly #link: Promise<Link>;
  #jobs = 0;
  #idleRounds = 0;
  #isClosed = false;
  #nextRound?: NodeJS.Timeout;

  constructor(
    readonly url: string,
    readonly notify: Notify,
  ) {
    this.#link = connect(url, notify).then((redis) => {
      const events = new QueueEvents(QUEUE, { connection: redis, lastEventId: '0' })
        .on('error', () => {})
        .on('completed', ({ jobId, returnvalue }) => this.#settle(jobId, returnvalue))
        .on(
          'failed',
          ({ jobId, failedReason }) =>
            /stalled/.test(failedReason) &&
            this.#settle(jobId, { error: 'Its workers died again and again.' }),
        );
      return { redis, events, queue: queueOn(redis) };
    });
    this.#attempt(async (link) => this.#planRound(link, []));
  }

  #attempt(act: (link: Link) => Promise<unknown>): void {
    this.#link
      .then((link) => this.#isClosed || act(link))
      .catch((error) => {
        const failure =
          error instanceof InputError
            ? error
            : new InputError(`Redis at ${placeOf(this.url)} refuses: ${error.message}`);
        for (const { awaiting } of this.#pending.values()) awaiting.error(failure);
      });
  }

  #settle(id: string, reply: unknown): void {
    const { awaiting } = this.#pending.get(id) ?? {};
    if (!awaiting) return;
    this.#idleRounds = 0;
    if (!replyCodec.is(reply)) awaiting.next({ error: "A worker's reply is damaged." });
    else if ('refused' in reply) awaiting.error(new InputError(reply.refused));
    else awaiting.next(reply);
    awaiting.complete();
  }

  /** Redis runs one connection's commands in order, so the data is there before its job is. */
  #submit(
    { redis, queue }: Link,
    id: string,
    { task, data: { checksum, bytes } }: Pending,
  ): Promise<unknown> {
    const uploads = this.#uploaded.has(checksum)
      ? []
      : [redis.hset(this.#key, checksum, bytes), redis.expire(this.#key, LEASE_SECONDS)];
    this.#uploaded.add(checksum);
    const job = {
      version: VERSION,
      run: this.#run,
      data: checksum,
      task: { ...task, module: task.module?.split('/').at(-1) },
    };
    return Promise.all([...uploads, queue.add(task.kind, job, { jobId: id })]);
  }

  /** Renews the lease, drops data that no job needs, and hands out again what has gone missing. */
  async #round(link: Link): Promise<void> {
    const { redis, queue } = link;
    const pending = [...this.#pending];
    const needed = new Set(pending.map(([, { data }]) => data.checksum));
    const spare = needed.size > 0 ? this.#uploaded.difference(needed) : new Set<string>();
    for (const checksum of spare) this.#uploaded.delete(checksum);
    const [, isLeased, active, ...areQueued] = await Promise.all([
      spare.size > 0 && redis.hdel(this.#key, ...spare),
      redis.expire(this.#key, LEASE_SECONDS),
      queue.getActiveCount(),
      ...pending.map(([id]) => redis.exists(queue.toKey(id))),
    ]);
    if (this.#isClosed) return;
    if (!isLeased) this.#uploaded.clear();
    this.#idleRounds = active === 0 && pending.length > 0 ? this.#idleRounds + 1 : 0;
    if (this.#idleRounds === 3)
      this.notify(`Waiting for a worker. Start one with: cistron worker --redis ${placeOf(this.url)}`);
    this.#planRound(
      link,
      pending.filter((_, at) => !(isLeased && areQueued[at])),
    );
  }

  /** The reply to a job that seems lost may still be on its way, so that waits too. */
  #planRound(link: Link, lost: readonly (readonly [string, Pending])[]): void {
    this.#nextRound = setTimeout(() => {
      for (const [id, job] of lost)
        if (this.#pending.has(id)) this.#attempt(() => this.#submit(link, id, job));
      this.#attempt(() => this.#round(link));
    }, MILLISECONDS.betweenRounds);
  }

  run(task: Task, data: object): Observable<TaskReply> {
    return new Observable((awaiting) => {
      const [id, job] = [`${this.#run}-${this.#jobs++}`, { task, data: stored(data), awaiting }];
      this.#pending.set(id, job);
      this.#attempt((link) => this.#submit(link, id, job));
      return () => this.#pending.delete(id);
    });
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#nextRound);
    this.#link.then((link) => this.#leave(link)).catch(() => {});
  }

  /** A worker drops a job that it has begun when it sees the run's key gone. If Redis is away, the lease does the same later. */
  async #leave({ redis, queue, events }: Link): Promise<void> {
    const tidy = async () => {
      await redis.del(this.#key);
      const waiting = await queue.getRanges(['waiting'], 0, -1);
      await Promise.all(waiting.filter((id) => id.startsWith(this.#run)).map((id) => queue.remove(id)));
      await sweep(redis, queue);
    };
    await Promise.race([tidy(), sleep(MILLISECONDS.toTidy, undefined, { ref: false })]).finally(() => {
      redis.disconnect();
      return Promise.allSettled([events.close(), queue.close()]);
    });
  }
}

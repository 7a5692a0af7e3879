import { setTimeout as sleep } from 'node:timers/promises';
import { serialize } from 'node:v8';
import type { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { Observable, type Subscriber } from 'rxjs';
import { pastLimit } from '../../data/limits.js';
import { memoised } from '../../math/memoised.js';
import type { Notify, Session, Task, TaskReply } from '../../streams/cluster.js';
import { InputError } from '../../validation/input-error.js';
import { connect, placeOf } from './connection.js';
import {
  asText,
  checksumOf,
  fromText,
  keyOfRun,
  queueFor,
  refusalCodec,
  replyCodec,
  VERSION,
} from './jobs.js';
import { Line, sweep } from './line.js';

/** The keys of a run that was killed last this long. */
const LEASE_SECONDS = 30;
const MILLISECONDS = { betweenRounds: 1000, toTidy: 1000 };
/** After so many with no job under way, the run says what it is waiting for. */
const IDLE_ROUNDS = 2;
/** Redis takes no longer value. */
const MOST_BYTES = 512e6;

const stored = memoised((data: object) => {
  const bytes = serialize(data);
  if (bytes.length > MOST_BYTES) throw pastLimit('the table', `${MOST_BYTES / 1e6} MB on a cluster`);
  return { bytes, checksum: checksumOf(bytes) };
});

interface Pending {
  readonly task: Task;
  readonly queue: string;
  readonly data: ReturnType<typeof stored>;
  readonly awaiting: Subscriber<TaskReply>;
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
  readonly #queues = new Map<string | undefined, string>();
  readonly #lines = new Map<string, Line>();
  readonly #redis: Promise<Redis>;
  #jobs = 0;
  #idleRounds = 0;
  #isClosed = false;
  #nextRound?: NodeJS.Timeout;

  constructor(
    readonly url: string,
    readonly notify: Notify,
  ) {
    this.#redis = connect(url, notify);
    this.#attempt(async () => this.#planRound([]));
  }

  #attempt(act: (redis: Redis) => Promise<unknown>): void {
    this.#redis
      .then((redis) => this.#isClosed || act(redis))
      .catch((error) => {
        const failure =
          error instanceof InputError
            ? error
            : new InputError(`Redis at ${placeOf(this.url)} refuses: ${error.message}`);
        for (const { awaiting } of this.#pending.values()) awaiting.error(failure);
      });
  }

  #settle(id: string, returned: unknown): void {
    const { awaiting } = this.#pending.get(id) ?? {};
    if (!awaiting) return;
    this.#idleRounds = 0;
    const reply = typeof returned === 'string' ? fromText(returned) : returned;
    if (refusalCodec.is(reply)) awaiting.error(new InputError(reply.refused));
    else awaiting.next(replyCodec.is(reply) ? reply : { error: "A worker's reply is damaged." });
    awaiting.complete();
  }

  #queueOf(redis: Redis, { queue }: Pending): Queue {
    return this.#lines.getOrInsertComputed(
      queue,
      () => new Line(queue, redis, (id, reply) => this.#settle(id, reply)),
    ).queue;
  }

  /** Redis runs one connection's commands in order, so the data is there before its job is. */
  #submit(id: string, job: Pending): void {
    const { task, data } = job;
    this.#attempt((redis) => {
      const uploads = this.#uploaded.has(data.checksum)
        ? []
        : [redis.hset(this.#key, data.checksum, data.bytes), redis.expire(this.#key, LEASE_SECONDS)];
      this.#uploaded.add(data.checksum);
      const message = {
        version: VERSION,
        run: this.#run,
        data: data.checksum,
        task: asText({ ...task, module: undefined }),
      };
      return Promise.all([...uploads, this.#queueOf(redis, job).add(task.kind, message, { jobId: id })]);
    });
  }

  /** Renews the lease, drops data that no job needs, and hands out again what has gone missing. */
  async #round(redis: Redis): Promise<void> {
    const pending = [...this.#pending];
    const needed = new Set(pending.map(([, { data }]) => data.checksum));
    const spare = needed.size > 0 ? this.#uploaded.difference(needed) : new Set<string>();
    for (const checksum of spare) this.#uploaded.delete(checksum);
    const oldest = pending[0]?.[1];
    const [, isLeased, active, ...areQueued] = await Promise.all([
      spare.size > 0 && redis.hdel(this.#key, ...spare),
      redis.expire(this.#key, LEASE_SECONDS),
      oldest && this.#queueOf(redis, oldest).getActiveCount(),
      ...pending.map(([id, job]) => redis.exists(this.#queueOf(redis, job).toKey(id))),
    ]);
    if (this.#isClosed) return;
    if (!isLeased) this.#uploaded.clear();
    this.#idleRounds = active === 0 ? this.#idleRounds + 1 : 0;
    if (this.#idleRounds === IDLE_ROUNDS) {
      const file = oldest.task.module?.split('/').at(-1);
      this.notify(
        `Waiting for a worker${file ? ` that has ${file} as it is here` : ''}. Start one with: cistron worker --redis ${placeOf(this.url)} ${file ?? ''}`.trim(),
      );
    }
    this.#planRound(pending.filter((_, at) => !(isLeased && areQueued[at])));
  }

  /** The reply to a job that seems lost may still be on its way, so that waits too. */
  #planRound(lost: readonly (readonly [string, Pending])[]): void {
    this.#nextRound = setTimeout(() => {
      for (const [id, job] of lost) if (this.#pending.has(id)) this.#submit(id, job);
      this.#attempt((redis) => this.#round(redis));
    }, MILLISECONDS.betweenRounds);
  }

  run(task: Task, data: object): Observable<TaskReply> {
    return new Observable((awaiting) => {
      const queue = this.#queues.getOrInsertComputed(task.module, queueFor);
      const [id, job] = [`${this.#run}-${this.#jobs++}`, { task, queue, data: stored(data), awaiting }];
      this.#pending.set(id, job);
      this.#submit(id, job);
      return () => this.#pending.delete(id);
    });
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#nextRound);
    this.#redis.then((redis) => this.#leave(redis)).catch(() => {});
  }

  /** A worker drops a job that it has begun when it sees the run's key gone. If Redis is away, the lease does the same later. */
  async #leave(redis: Redis): Promise<void> {
    const lines = [...this.#lines.values()];
    const tidying = Promise.all([
      redis.del(this.#key),
      ...lines.map((line) => line.withdraw(this.#run)),
    ]).then(() => sweep(redis));
    await Promise.race([tidying, sleep(MILLISECONDS.toTidy, undefined, { ref: false })]).finally(() => {
      redis.disconnect();
      return Promise.all(lines.map((line) => line.close()));
    });
  }
}

import { Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import { keyOfRun } from './jobs.js';

/** Replies travel in BullMQ's stream of events, so that is kept short. */
const EVENTS_KEPT = 1000;

/** One queue as a coordinator sees it: jobs go in, and replies come out. */
export class Line {
  readonly queue: Queue;
  readonly #events: QueueEvents;

  constructor(name: string, connection: Redis, settle: (id: string, reply: unknown) => void) {
    const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
    // The connection reports its own loss.
    this.queue = new Queue(name, {
      connection,
      defaultJobOptions,
      streams: { events: { maxLen: EVENTS_KEPT } },
    }).on('error', () => {});
    this.#events = new QueueEvents(name, { connection, lastEventId: '0' })
      .on('error', () => {})
      .on('completed', ({ jobId, returnvalue }) => settle(jobId, returnvalue))
      .on(
        'failed',
        ({ jobId, failedReason }) =>
          /stalled/.test(failedReason) && settle(jobId, { error: 'Its workers died again and again.' }),
      );
  }

  /** Takes back the jobs of a run that no worker has begun. */
  async withdraw(run: string): Promise<void> {
    const waiting = await this.queue.getRanges(['waiting'], 0, -1);
    await Promise.all(waiting.filter((id) => id.startsWith(run)).map((id) => this.queue.remove(id)));
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.#events.close(), this.queue.close()]);
  }
}

const SWEEP = `if #redis.call('keys', ARGV[1]) == 0 then for _, key in ipairs(redis.call('keys', ARGV[2])) do redis.call('del', key) end end`;

/** With no run left, all that is in our queues is rubbish. BullMQ makes its own keys again as it needs them. */
export const sweep = (redis: Redis): Promise<unknown> =>
  redis.eval(SWEEP, 0, keyOfRun('*'), 'bull:cistron[-:]*');

import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import { Queue } from 'bullmq';
import * as t from 'io-ts';
import type { Redis } from 'ioredis';
import { oneOf, text } from '../../validation/codecs.js';

export const { version: VERSION }: { version: string } = createRequire(import.meta.url)(
  'cistron/package.json',
);

export const QUEUE = 'cistron';

/** A hash that holds a run's data under its checksums. A run whose key is gone has ended. */
export const keyOfRun = (run: string): string => `cistron:run:${run}`;

export const checksumOf = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

export const jobCodec = t.type({
  version: text,
  run: text,
  data: text,
  /** Its `module` is only a file's name, which a worker looks up among its own. */
  task: t.intersection([t.type({ kind: oneOf(['epoch', 'trial', 'call']) }), t.partial({ module: text })]),
});

export const replyCodec = t.union([
  t.type({ refused: text }),
  t.intersection([t.type({ error: text }), t.partial({ isBadInput: t.boolean })]),
  t.type({ result: t.unknown }),
]);

/** Results travel in BullMQ's stream of events, so that is kept short. */
const EVENTS_KEPT = 1000;

export function queueOn(connection: Redis): Queue {
  const queue = new Queue(QUEUE, {
    connection,
    defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    streams: { events: { maxLen: EVENTS_KEPT } },
  });
  // The connection reports its own loss.
  return queue.on('error', () => {});
}

/** Removes the queue's own keys, and the results in them, once it has no jobs. BullMQ makes them again as it needs them. */
export async function sweep(redis: Redis, queue: Queue): Promise<void> {
  if (
    (await queue.getJobCountByTypes('waiting', 'active')) > 0 ||
    (await redis.keys(keyOfRun('*'))).length > 0
  )
    return;
  await redis.del(['events', 'id', 'marker', 'meta', 'stalled'].map(queue.toKey));
}

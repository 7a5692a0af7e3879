import type { Cluster, Notify } from '../streams/cluster.js';
import { placeOf } from './redis/connection.js';
import { RedisSession } from './redis/session.js';

export { startWorker, type WorkerOptions } from './redis/worker.js';
export type { Cluster };

/**
 * The workers of a Redis server, for the `cluster` option. Each run connects for itself, and leaves nothing behind.
 *
 * @example await fit(table, { islands: 32, cluster: redisCluster('redis://queue:6379') });
 */
export function redisCluster(
  url: string,
  { notify = console.warn }: { readonly notify?: Notify } = {},
): Cluster {
  placeOf(url);
  return { open: () => new RedisSession(url, notify) };
}

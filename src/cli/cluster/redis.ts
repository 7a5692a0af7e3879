import type { Cluster } from '../../streams/cluster.js';
import { InputError } from '../../validation/input-error.js';
import { print } from '../terminal.js';

export const notifier = (isQuiet: boolean) => (message: string) =>
  isQuiet ? undefined : print(process.stderr, [message]);

/** `--redis` without a value takes it from the environment, where no list of processes shows it. */
export function redisUrl(flag: unknown): string {
  const url = typeof flag === 'string' ? flag : process.env.REDIS_URL;
  if (url === undefined) throw new InputError('Give --redis a URL, or set REDIS_URL.');
  return url;
}

export const clusterModule = () =>
  import('../../cluster/index.js').catch((error) => {
    throw error.code === 'ERR_MODULE_NOT_FOUND'
      ? new InputError('A cluster needs two more packages: npm install bullmq ioredis')
      : error;
  });

export const clusterFor = async (flag: unknown, isQuiet: boolean): Promise<Cluster | undefined> =>
  flag === undefined
    ? undefined
    : (await clusterModule()).redisCluster(redisUrl(flag), { notify: notifier(isQuiet) });

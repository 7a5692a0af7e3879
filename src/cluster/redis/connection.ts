import { Redis } from 'ioredis';
import type { Notify } from '../../streams/cluster.js';
import { InputError } from '../../validation/input-error.js';

const MILLISECONDS = { toConnect: 4000, betweenTries: 500 };

function isEncoded(text: string): boolean {
  try {
    return decodeURIComponent(text) !== undefined;
  } catch {
    return false;
  }
}

/** The server's address without its password. */
export function placeOf(url: string): string {
  const parsed = URL.parse(url);
  if (
    parsed?.host &&
    /^rediss?:$/.test(parsed.protocol) &&
    /^(\/\d*)?$/.test(parsed.pathname) &&
    !parsed.hash &&
    isEncoded(url)
  )
    return `${parsed.protocol}//${parsed.host}`;
  throw new InputError(
    'The address of Redis must have the form redis://host:port, or rediss://… for TLS. Percent-encode any password in it.',
  );
}

/** It fails within seconds if Redis does not answer at first. After that it waits for it to come back, however long. */
export async function connect(url: string, notify: Notify): Promise<Redis> {
  const place = placeOf(url);
  const redis = new Redis(url, {
    maxRetriesPerRequest: null,
    retryStrategy: () => MILLISECONDS.betweenTries,
    disconnectTimeout: 0,
  });
  const { promise: isReady, resolve, reject } = Promise.withResolvers();
  // An error of ioredis holds its command's arguments, so only its message may be passed on.
  redis
    .once('ready', resolve)
    .on('error', (error: NodeJS.ErrnoException) => reject(error.message || error.code));
  const timer = setTimeout(reject, MILLISECONDS.toConnect, 'it does not answer');
  try {
    await isReady;
  } catch (cause) {
    redis.disconnect();
    throw new InputError(`Cannot reach Redis at ${place}: ${cause}`);
  } finally {
    clearTimeout(timer);
  }
  const watch = () =>
    redis.once('reconnecting', () => {
      notify(`Lost Redis at ${place}, and waiting for it.`);
      redis.once('ready', watch);
    });
  return watch();
}

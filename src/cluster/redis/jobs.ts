import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import * as t from 'io-ts';
import { moduleText } from '../../tuning/runs/module-text.js';
import { oneOf, text } from '../../validation/codecs.js';

export const { version: VERSION }: { version: string } = createRequire(import.meta.url)(
  'cistron/package.json',
);

/** Jobs that need a module have a queue for its very text, so only a worker with an equal copy sees them. */
export const queueFor = (module?: string): string =>
  module === undefined ? 'cistron' : `cistron-${checksumOf(moduleText(module)).slice(0, 16)}`;

/** A hash that holds a run's data under its checksums. A run whose key is gone has ended. */
export const keyOfRun = (run: string): string => `cistron:run:${run}`;

export const checksumOf = (bytes: Uint8Array | string): string =>
  createHash('sha256').update(bytes).digest('hex');

export const jobCodec = t.type({
  version: text,
  run: text,
  data: text,
  task: t.type({ kind: oneOf(['epoch', 'trial', 'call']) }),
});

export const replyCodec = t.union([
  t.type({ refused: text }),
  t.intersection([t.type({ error: text }), t.partial({ isBadInput: t.boolean })]),
  t.type({ result: t.unknown }),
]);

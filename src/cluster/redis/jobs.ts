import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import { deserialize, serialize } from 'node:v8';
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

/** BullMQ carries JSON, in which a population's numbers would take ten times as long to write and read. */
export const asText = (value: unknown): string => serialize(value).toString('base64');

/** Undefined if it is damaged. */
export function fromText(value: unknown): unknown {
  try {
    return deserialize(Buffer.from(value as string, 'base64'));
  } catch {
    return undefined;
  }
}

export const jobCodec = t.type({ version: text, run: text, data: text, task: text });
export const taskCodec = t.type({ kind: oneOf(['epoch', 'trial', 'call']) });

export const replyCodec = t.union([
  t.intersection([t.type({ error: text }), t.partial({ isBadInput: t.boolean })]),
  t.type({ result: t.unknown }),
]);

/** It is plain JSON, so that any version can read it. */
export const refusalCodec = t.type({ refused: text });

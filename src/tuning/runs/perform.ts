import { host } from '#host';
import type { Task, TaskReply } from '../../streams/cluster.js';
import { InputError } from '../../validation/input-error.js';

/** Without `data`, that of the last request holds. */
export type Request = { readonly type: 'cistron/task'; readonly task: Task; readonly data?: object };
export type Reply = { readonly type: 'task'; readonly reply: TaskReply };

/** It checks its task, which may come from anywhere. */
export type Performer = (task: Task, data: object) => Promise<unknown>;

/** With the place where it was thrown, unless it is about the input. */
const described = (error: unknown): string =>
  error instanceof Error && !(error instanceof InputError)
    ? `${error.message} ${/^\s+(at .*)/m.exec(`${error.stack}`)?.[1] ?? ''}`.trim()
    : `${Object(error).message ?? error}`;

/** Makes this thread a worker of a `Pool`. */
export function perform(performers: { readonly [Kind in Task['kind']]?: Performer }): void {
  const parent = host.parent<Reply, Request>();
  let data = {};
  parent?.listen(async (request) => {
    data = request.data ?? data;
    const reply = await Promise.try(() =>
      (performers[request.task.kind] as Performer)(request.task, data),
    ).then(
      (result) => ({ result }),
      (error) => ({ error: described(error), isBadInput: error instanceof InputError }),
    );
    parent.send({ type: 'task', reply });
  });
}

import { Observable } from 'rxjs';
import { host } from '#host';
import type { Session, Task, TaskReply } from '../../streams/cluster.js';
import type { Thread } from '../../streams/host/host.js';
import type { Reply, Request } from './perform.js';

interface Hand {
  readonly thread: Thread<Request, Reply>;
  /** What the thread has a copy of. */
  data?: object;
  settle?(reply: TaskReply): void;
}

/** Runs each task on an idle worker, or else on a new one. A worker that dies fails only its own task. */
export class Pool implements Session {
  readonly #idle = new Set<Hand>();

  /** The worker is not bundled, so a user's module shares its copy of the library. */
  constructor(readonly worker = new URL('../../tuning/worker.js', import.meta.url)) {}

  #start(): Hand {
    const hand: Hand = { thread: host.start(this.worker) };
    hand.thread.listen(({ type, reply }) => {
      // A user's module may call `serve`, which speaks too.
      if (type !== 'task' || !hand.settle) return;
      this.#idle.add(hand);
      hand.settle(reply);
    });
    hand.thread.onFailure((error) => {
      this.#idle.delete(hand);
      hand.settle?.({ error: `Its worker died. ${(error as Error).message}` });
    });
    return hand;
  }

  run(task: Task, data: object): Observable<TaskReply> {
    return new Observable((subscriber) => {
      const [hand = this.#start()] = this.#idle;
      this.#idle.delete(hand);
      let isDone = false;
      hand.settle = (reply) => {
        [isDone, hand.settle] = [true, undefined];
        subscriber.next(reply);
        subscriber.complete();
      };
      hand.thread.send({ type: 'cistron/task', task, data: data === hand.data ? undefined : data });
      hand.data = data;
      return () => {
        if (isDone) return;
        hand.settle = undefined;
        hand.thread.terminate();
      };
    });
  }

  close(): void {
    for (const { thread } of this.#idle) thread.terminate();
    this.#idle.clear();
  }
}

import { Observable } from 'rxjs';
import { host } from '#host';
import type { Thread } from '../../streams/host/host.js';
import type { Findings, Trial } from './trial.js';

export type Outcome = Findings | { readonly error: string };
export type Request = { readonly type: 'cistron/trial'; readonly trial: Trial };
export type Reply = { readonly type: 'trial'; readonly outcome: Outcome };

/** It is not bundled, so a user's module shares its copy of the library. */
const WORKER = new URL('../../tuning/worker.js', import.meta.url);

/** Runs each trial on an idle worker, or else on a new one. A worker that dies fails only its own trial. */
export class Pool {
  readonly #idle: Thread<Request, Reply>[] = [];
  readonly #waiting = new Map<Thread<Request, Reply>, (outcome: Outcome) => void>();

  #start(): Thread<Request, Reply> {
    const thread = host.start<Request, Reply>(WORKER);
    thread.listen((reply) => {
      // A user's module may call `serve`, which speaks too.
      if (reply.type !== 'trial') return;
      this.#idle.push(thread);
      this.#waiting.get(thread)?.(reply.outcome);
    });
    thread.onFailure((error) => {
      if (this.#idle.includes(thread)) this.#idle.splice(this.#idle.indexOf(thread), 1);
      this.#waiting.get(thread)?.({ error: `Its worker died. ${(error as Error).message}` });
    });
    return thread;
  }

  run(trial: Trial): Observable<Outcome> {
    return new Observable((subscriber) => {
      const thread = this.#idle.pop() ?? this.#start();
      let isDone = false;
      this.#waiting.set(thread, (outcome) => {
        isDone = this.#waiting.delete(thread);
        subscriber.next(outcome);
        subscriber.complete();
      });
      thread.send({ type: 'cistron/trial', trial });
      return () => isDone || thread.terminate();
    });
  }

  close(): void {
    for (const thread of this.#idle.splice(0)) thread.terminate();
  }
}

import { mergeMap, Observable, range, type Subscriber, Subscription } from 'rxjs';
import { host } from '#host';
import type { Individual } from '../../operators/individual.js';
import type { Space } from '../../operators/space.js';
import { InputError } from '../../validation/input-error.js';
import type { Breeder } from '../breeding.js';
import type { WorkerSource } from '../host/host.js';
import type { Chunk, Outcome, Round } from '../round.js';
import {
  type Address,
  type PackedRound,
  packRound,
  type Reply,
  type Request,
  unpackOutcomes,
} from './protocol.js';
import { forWorkers } from './shared-data.js';
import { WorkerError } from './worker-error.js';

export interface WorkerPlan<G> {
  readonly count: number;
  readonly source: WorkerSource;
  readonly address: Address;
  readonly problem: unknown;
  readonly space: Space<G>;
}

/** A worker is given up on once it has died this many times in a row, each within `milliseconds` of starting. */
const DYING = { times: 4, milliseconds: 60_000 };

interface Order<G> {
  readonly round: Round<G>;
  readonly chunk: Chunk;
  readonly awaiting: Subscriber<Outcome<G>[]>;
}

/**
 * Starts workers, and emits a breeder for each when it is ready. One that dies is replaced, and its
 * chunks are run again. Unsubscribing ends them all.
 */
export function workers<G>({
  count,
  source,
  address,
  problem: original,
  space,
}: WorkerPlan<G>): Observable<Breeder<G>> {
  const { problem, maxWorkers } = forWorkers(original);
  const nobody: readonly Individual<G>[] = [];

  // Workers that are in step need the same changes, so those are packed once.
  let last: { round: Round<G>; former: readonly Individual<G>[]; packed: PackedRound } | undefined;
  function changes(round: Round<G>, former: readonly Individual<G>[]): PackedRound {
    if (last?.round !== round || last.former !== former)
      last = { round, former, packed: packRound(round, former, space) };
    return last.packed;
  }

  const worker = new Observable<Breeder<G>>((subscriber) => {
    const orders = new Map<number, Order<G>>();
    let requests = 0;
    let deaths = 0;
    let hasBeenReady = false;
    /** Absent while no thread is ready. */
    let send: ((id: number, order: Order<G>) => void) | undefined;

    const breed: Breeder<G> = (round, chunk) =>
      new Observable((awaiting) => {
        const [id, order] = [requests++, { round, chunk, awaiting }];
        orders.set(id, order);
        send?.(id, order);
        return () => orders.delete(id);
      });

    function start(): void {
      const thread = host.start<Request, Reply>(source);
      const life = new Subscription(thread.terminate);
      const startedAt = performance.now();
      let known: Round<G> | undefined;
      subscriber.add(life);

      function begin(): void {
        send = (id, { round, chunk }) => {
          const news = round === known ? undefined : changes(round, known?.members ?? nobody);
          thread.send({ type: 'cistron/breed', id, chunk, round: news });
          known = round;
        };
        for (const [id, order] of orders) send(id, order);
        if (!hasBeenReady) subscriber.next(breed);
        hasBeenReady = true;
      }

      thread.onFailure((cause) => {
        if (life.closed) return;
        life.unsubscribe();
        send = undefined;
        deaths = performance.now() - startedAt < DYING.milliseconds ? deaths + 1 : 1;
        // One that never loaded would not load the next time either.
        if (!hasBeenReady) subscriber.error(cause);
        else if (deaths < DYING.times) start();
        else
          subscriber.error(
            new WorkerError(`A worker died ${deaths} times in a row. ${(cause as Error).message}`, { cause }),
          );
      });
      thread.listen((reply) => {
        if (life.closed) return;
        if (reply.type === 'listening') thread.send({ type: 'cistron/start', address, problem });
        else if (reply.type === 'ready') begin();
        else if (reply.type === 'failed') subscriber.error(reply.error);
        else if (reply.type === 'refused') subscriber.error(new InputError(reply.message));
        else if (reply.type === 'bred') {
          const order = orders.get(reply.id);
          order?.awaiting.next(unpackOutcomes(reply.outcomes, space, order.round.members));
          order?.awaiting.complete();
        }
      });
    }

    start();
  });
  return range(0, Math.min(count, maxWorkers)).pipe(mergeMap(() => worker));
}

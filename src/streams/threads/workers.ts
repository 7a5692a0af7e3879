import { map, mergeMap, Observable, range, type Subscriber, Subscription } from 'rxjs';
import { host } from '#host';
import type { Individual } from '../../operators/individual.js';
import type { Space } from '../../operators/space.js';
import { InputError } from '../../validation/input-error.js';
import type { Breeder } from '../breeding.js';
import type { WorkerSource } from '../host/host.js';
import type { Habitat } from '../islands/epoch.js';
import { packState, unpackState } from '../packed-state.js';
import type { Round } from '../round.js';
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

/** What one worker can do. */
export interface Helper<G> {
  readonly breed: Breeder<G>;
  readonly live: Habitat<G>;
}

type Answer = Extract<Reply, { id: number }>;

interface Order {
  request(id: number): Request;
  readonly awaiting: Subscriber<Answer>;
}

/**
 * Starts workers, and emits each when it is ready. One that dies is replaced, and its
 * orders are run again. Unsubscribing ends them all.
 */
export function workers<G>({
  count,
  source,
  address,
  problem: original,
  space,
}: WorkerPlan<G>): Observable<Helper<G>> {
  const { problem, maxWorkers } = forWorkers(original);
  const nobody: readonly Individual<G>[] = [];

  // Workers that are in step need the same changes, so those are packed once.
  let last: { round: Round<G>; former: readonly Individual<G>[]; packed: PackedRound } | undefined;
  function changes(round: Round<G>, former: readonly Individual<G>[]): PackedRound {
    if (last?.round !== round || last.former !== former)
      last = { round, former, packed: packRound(round, former, space) };
    return last.packed;
  }

  const worker = new Observable<Helper<G>>((subscriber) => {
    const orders = new Map<number, Order>();
    let requests = 0;
    let deaths = 0;
    let hasBeenReady = false;
    /** Absent while no thread is ready. */
    let send: ((request: Request) => void) | undefined;
    /** The round whose members the thread has. */
    let known: Round<G> | undefined;

    const ordered = <Type extends Answer['type']>(request: Order['request']) =>
      new Observable<Answer>((awaiting) => {
        const id = requests++;
        orders.set(id, { request, awaiting });
        send?.(request(id));
        return () => orders.delete(id);
      }) as Observable<Extract<Answer, { type: Type }>>;

    const breed: Breeder<G> = (round, chunk) =>
      ordered<'bred'>((id) => {
        const news = round === known ? undefined : changes(round, known?.members ?? nobody);
        known = round;
        return { type: 'cistron/breed', id, chunk, round: news };
      }).pipe(map(({ outcomes }) => unpackOutcomes(outcomes, space, round.members)));

    const live: Habitat<G> = (epoch) =>
      ordered<'lived'>((id) => ({
        type: 'cistron/live',
        id,
        epoch: { ...epoch, state: packState(epoch.state, space) },
      })).pipe(map(({ state, stopReason }) => ({ state: unpackState(state, space), stopReason })));

    function start(): void {
      const thread = host.start<Request, Reply>(source);
      const life = new Subscription(thread.terminate);
      const startedAt = performance.now();
      subscriber.add(life);

      function begin(): void {
        [send, known] = [thread.send, undefined];
        for (const [id, { request }] of orders) send(request(id));
        if (!hasBeenReady) subscriber.next({ breed, live });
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
        else if (reply.type === 'bred' || reply.type === 'lived') {
          const order = orders.get(reply.id);
          order?.awaiting.next(reply);
          order?.awaiting.complete();
        }
      });
    }

    start();
  });
  return range(0, Math.min(count, maxWorkers)).pipe(mergeMap(() => worker));
}

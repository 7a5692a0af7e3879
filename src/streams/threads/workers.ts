import { mergeMap, Observable, range, type Subscriber } from 'rxjs';
import { host } from '#host';
import type { Individual } from '../../operators/individual.js';
import type { Space } from '../../operators/space.js';
import { InputError } from '../../validation/input-error.js';
import type { Breeder } from '../breeding.js';
import type { WorkerSource } from '../host/host.js';
import type { Outcome, Round } from '../round.js';
import {
  type Address,
  type PackedRound,
  packRound,
  type Reply,
  type Request,
  unpackOutcomes,
} from './protocol.js';
import { forWorkers } from './shared-data.js';

export interface WorkerPlan<G> {
  readonly count: number;
  readonly source: WorkerSource;
  readonly address: Address;
  readonly problem: unknown;
  readonly space: Space<G>;
}

/** Starts workers, and emits a breeder for each when it is ready. Unsubscribing ends them all. */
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
    const thread = host.start<Request, Reply>(source);
    subscriber.add(thread.terminate);
    const waiting = new Map<number, Subscriber<Outcome<G>[]>>();
    let requests = 0;
    let known: Round<G> | undefined;

    const breed: Breeder<G> = (round, chunk) =>
      new Observable((awaiting) => {
        const id = requests++;
        waiting.set(id, awaiting);
        thread.send({
          type: 'cistron/breed',
          id,
          chunk,
          round: round === known ? undefined : changes(round, known?.members ?? nobody),
        });
        known = round;
        return () => waiting.delete(id);
      });

    thread.onFailure((error) => subscriber.error(error));
    thread.listen((reply) => {
      if (reply.type === 'listening') thread.send({ type: 'cistron/start', address, problem });
      else if (reply.type === 'ready') subscriber.next(breed);
      else if (reply.type === 'failed') subscriber.error(reply.error);
      else if (reply.type === 'refused') subscriber.error(new InputError(reply.message));
      else if (reply.type === 'bred') {
        const awaiting = waiting.get(reply.id);
        awaiting?.next(unpackOutcomes(reply.outcomes, space));
        awaiting?.complete();
      }
    });
  });
  return range(0, Math.min(count, maxWorkers)).pipe(mergeMap(() => worker));
}

import { host } from '#host';
import type { Space } from '../../operators/space.js';
import { didYouMean, InputError } from '../../validation/input-error.js';
import type { Algorithm } from '../algorithm.js';
import { type Breeder, breeder } from '../breeding.js';
import type { Port } from '../host/host.js';
import { type Habitat, habitat } from '../islands/epoch.js';
import { packState, unpackState } from '../packed-state.js';
import type { Round } from '../round.js';
import { addressed, type Catalogue } from './address.js';
import { type Address, packOutcomes, type Reply, type Request, unpackRound } from './protocol.js';

/** All that this thread serves: a worker's module may import others that call `serve` too. */
let served: Catalogue | undefined;

/**
 * Makes algorithms available to worker threads. Call it at the top level of a module, give that
 * module to `evolve` as its `worker`, and make the algorithm with the functions that it returns.
 *
 * @example export const searches = serve({ mine: ({ size }) => ({ space, create, recipe, reinsert }) });
 */
export function serve<C extends Catalogue>(catalogue: C): C {
  const parent = host.parent<Reply, Request>();
  if (parent && !served) answer(parent);
  served = { ...served, ...catalogue };
  return addressed(catalogue, true);
}

function answer({ send, listen }: Port<Reply, Request>): void {
  let space: Space<unknown>;
  let breed: Breeder<unknown>;
  let live: Habitat<unknown>;
  let round: Round<unknown> | undefined;
  const fail = (error: unknown) =>
    send(
      error instanceof InputError ? { type: 'refused', message: error.message } : { type: 'failed', error },
    );

  function handle(request: Request): void {
    if (request?.type === 'cistron/start') {
      const algorithm = lookUp(request.address);
      space = algorithm.space(request.problem);
      breed = breeder(algorithm, space);
      live = habitat(algorithm, space, request.problem);
      send({ type: 'ready' });
    } else if (request?.type === 'cistron/live') {
      const { id, epoch } = request;
      live({ ...epoch, state: unpackState(epoch.state, space) }).subscribe({
        next: ({ state, stopReason }) =>
          send({ type: 'lived', id, state: packState(state, space), stopReason }),
        error: fail,
      });
    } else if (request?.type === 'cistron/breed') {
      if (request.round) round = unpackRound(request.round, round?.members ?? [], space);
      const current = round as Round<unknown>;
      breed(current, request.chunk).subscribe({
        next(bred) {
          const outcomes = packOutcomes(bred, space, current.members);
          const { genomes, numbers } = outcomes.offspring;
          const buffers = new Set([numbers, ...genomes].map(({ buffer }) => buffer as ArrayBuffer));
          send({ type: 'bred', id: request.id, outcomes }, [...buffers]);
        },
        error: fail,
      });
    }
  }
  listen((request) => {
    try {
      handle(request);
    } catch (error) {
      fail(error);
    }
  });
  send({ type: 'listening' });
}

function lookUp({ name, options }: Address): Algorithm<unknown, Space<unknown>, unknown> {
  const names = Object.keys(served ?? {});
  if (!served || !names.includes(name))
    throw new InputError(`The worker serves no "${name}".${didYouMean(name, names)}`);
  return served[name](options as never) as Algorithm<unknown, Space<unknown>, unknown>;
}

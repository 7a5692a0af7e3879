import * as t from 'io-ts';
import { keyOf, oneOf, wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import type { Algorithm } from '../algorithm.js';
import { atAddressOf } from '../threads/address.js';
import { TOPOLOGIES } from './migration.js';

export const islandCount = wholeNumber(1, 1000);

export const migrationFields = {
  topology: keyOf(TOPOLOGIES),
  interval: wholeNumber(1),
  migrants: wholeNumber(0),
  send: oneOf(['best', 'random']),
  replace: oneOf(['worst', 'random']),
};

const islandOptions = t.partial({ count: islandCount, ...migrationFields });

export type IslandOptions = t.TypeOf<typeof islandOptions>;

/**
 * Several populations of one algorithm, which exchange members at fixed generations. By default 4 islands in a `ring` each
 * `send` their 2 `best` every 10 generations, to `replace` the `worst`. A run then emits one snapshot for each interval.
 *
 * @example evolve(islands(builtIn.osgp(), { count: 8 }), { problem, worker: builtInWorker })
 */
export function islands<G, S, P>(
  algorithm: Algorithm<G, S, P>,
  options: IslandOptions = {},
): Algorithm<G, S, P> {
  const {
    count = 4,
    topology = 'ring',
    interval = 10,
    migrants = 2,
    send = 'best',
    replace = 'worst',
  } = decode(islandOptions, options, 'the options of `islands`');
  return atAddressOf(algorithm, {
    ...algorithm,
    islands: { count, topology, interval, migrants, send, replace },
  });
}

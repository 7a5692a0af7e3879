import { InputError } from '../../validation/input-error.js';
import type { Algorithm } from '../algorithm.js';
import type { Address } from './protocol.js';

/** Functions from plain options to algorithms, by name. */
export type Catalogue = Readonly<Record<string, (options: never) => Pick<Algorithm, 'reinsert'>>>;

const addresses = new WeakMap<object, Address>();

/** Where workers can find this algorithm. A copy, a bare closure or one made from closures has no address. */
export const addressOf = (algorithm: object): Address | undefined => addresses.get(algorithm);

/** The same functions, except that each algorithm remembers the name and the options that made it. */
export function addressed<C extends Catalogue>(catalogue: C, isOwn = false): C {
  const entries = Object.entries(catalogue).map(([name, make]) => [
    name,
    (options: never) => {
      const algorithm = { ...make(options) };
      try {
        // A copy, because the caller may change its options before a worker reads them.
        addresses.set(algorithm, { name, options: structuredClone(options), isOwn });
      } catch {
        // Options that hold a function still serve on this thread.
      }
      return algorithm;
    },
  ]);
  return Object.fromEntries(entries);
}

/** As `addressOf`, for an algorithm that has to run elsewhere. */
export function servedAt(algorithm: object): Address {
  const address = addresses.get(algorithm);
  if (address) return address;
  throw new InputError(
    'To run on a `worker`, make the algorithm with a function that `serve` returned, from options that hold no function, and pass it unchanged.',
  );
}

/** For a copy that breeds just as its original does. */
export function atAddressOf<Copy extends object>(original: object, copy: Copy): Copy {
  const address = addresses.get(original);
  if (address) addresses.set(copy, address);
  return copy;
}

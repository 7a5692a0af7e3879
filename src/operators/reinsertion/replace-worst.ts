import { decode } from '../../validation/decode.js';
import { bestFirst, type ElitismOptions, elitismOptions, type Reinserter } from './reinserter.js';

/** The best offspring replace as many of the worst parents, better or not, but never the `elites`. */
export function replaceWorst(options: ElitismOptions = {}): Reinserter {
  const { elites = 1 } = decode(elitismOptions, options, 'the options of `replaceWorst`');
  return (parents, offspring, size) => {
    const entering = bestFirst(offspring).slice(0, size - Math.min(elites, parents.length, size));
    return [...bestFirst(parents).slice(0, size - entering.length), ...entering];
  };
}

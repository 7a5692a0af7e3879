import { decode } from '../../validation/decode.js';
import { type ElitismOptions, elitismOptions, type Reinserter, ranked } from './reinserter.js';

/** The best offspring replace as many of the worst parents, better or not, but never the `elites`. */
export function replaceWorst(options: ElitismOptions = {}): Reinserter {
  const { elites = 1, order } = decode(elitismOptions, options, 'the options of `replaceWorst`');
  return (parents, offspring, size) => {
    const { elders, children } = ranked(parents, offspring, order);
    const entering = children.slice(0, size - Math.min(elites, parents.length, size));
    return [...elders.slice(0, size - entering.length), ...entering];
  };
}

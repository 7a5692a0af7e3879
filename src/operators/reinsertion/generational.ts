import { decode } from '../../validation/decode.js';
import { type ElitismOptions, elitismOptions, type Reinserter, ranked } from './reinserter.js';

/**
 * The `elites` and the best offspring. No other parent stays, so too few offspring make a smaller
 * population. Only a generation with no offspring at all leaves the parents in place.
 */
export function generational(options: ElitismOptions = {}): Reinserter {
  const { elites = 1, order } = decode(elitismOptions, options, 'the options of `generational`');
  return (parents, offspring, size) => {
    const { elders, children } = ranked(parents, offspring, order);
    return [...(children.length > 0 ? elders.slice(0, elites) : elders), ...children].slice(0, size);
  };
}

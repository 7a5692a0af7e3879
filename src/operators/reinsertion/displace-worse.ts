import { decode } from '../../validation/decode.js';
import { type ElitismOptions, elitismOptions, type Reinserter, ranked, worstParent } from './reinserter.js';

/**
 * Operon's "keep-best". Going down the parents after the `elites`, each gives its place to the best
 * unplaced child if that child is better. A displaced parent is gone, even if it beats a survivor.
 */
export function displaceWorse(options: ElitismOptions = {}): Reinserter {
  const { elites = 1, order } = decode(elitismOptions, options, 'the options of `displaceWorse`');
  const reinsert: Reinserter = (parents, offspring, size) => {
    const { elders, children, compare } = ranked(parents, offspring, order);
    let next = 0;
    const survivors = elders
      .slice(0, size)
      .map((parent, rank) =>
        rank >= elites && next < children.length && compare(children[next], parent) < 0
          ? children[next++]
          : parent,
      );
    return [...survivors, ...children.slice(next, next + size - survivors.length)];
  };
  return order ? reinsert : Object.assign(reinsert, { bound: worstParent });
}

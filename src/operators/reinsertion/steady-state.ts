import * as t from 'io-ts';
import { wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { byFitness } from '../individual.js';
import { type OrderOptions, orderAmong, orderField } from '../order.js';
import type { Reinserter } from './reinserter.js';

export interface SteadyStateOptions extends OrderOptions {
  /** How many members are drawn, with replacement, to find a loser; 2 by default. */
  readonly tournament?: number;
}

const steadyStateOptions = t.partial({ ...orderField, tournament: wholeNumber(1) });

/** Each child in turn takes a free place, or else that of the worst of a few members drawn at random. */
export function steadyState(options: SteadyStateOptions = {}): Reinserter {
  const { tournament = 2, order = byFitness } = decode(
    steadyStateOptions,
    options,
    'the options of `steadyState`',
  );
  return (parents, offspring, size, random) => {
    const { compare } = orderAmong([...parents, ...offspring], order);
    const members = parents.length > size ? parents.toSorted(compare).slice(0, size) : [...parents];
    function loser(): number {
      let worst = random.below(size);
      for (let round = 1; round < tournament; round++) {
        const rival = random.below(size);
        if (compare(members[rival], members[worst]) > 0) worst = rival;
      }
      return worst;
    }
    for (const child of offspring) members[members.length < size ? members.length : loser()] = child;
    return members;
  };
}

import * as t from 'io-ts';
import { trueOrFalse } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { byFitness, firstOfEachHash, type Individual } from '../individual.js';
import { type OrderOptions, orderAmong, orderField } from '../order.js';
import { type Reinserter, worstParent } from './reinserter.js';

export interface KeepBestOptions extends OrderOptions {
  readonly distinct?: boolean;
}

const keepBestOptions = t.partial({ ...orderField, distinct: trueOrFalse });

/**
 * Keeps the best of parents and offspring together; a parent wins a tie. With `distinct`, only the
 * best of those that share a hash can stay.
 */
export function keepBest(options: KeepBestOptions = {}): Reinserter {
  const { distinct = false, order } = decode(keepBestOptions, options, 'the options of `keepBest`');
  const reinsert: Reinserter = (parents, offspring, size) => {
    const everyone = [...parents, ...offspring];
    const ranked = everyone.toSorted(orderAmong(everyone, order ?? byFitness).compare);
    return (distinct ? firstOfEachHash(ranked) : ranked).slice(0, size);
  };
  const bound = (parents: readonly Individual[], size: number) =>
    worstParent(distinct ? firstOfEachHash(parents) : parents, size);
  return order ? reinsert : Object.assign(reinsert, { bound });
}

import { byLength, type LengthOptions } from './by-length.js';
import type { TreeCreator } from './creator.js';

/** Luke's (2000) PTC2. It fills a tree's open places in random order, up to a length that it draws. */
export const ptc2 = (options: LengthOptions = {}): TreeCreator =>
  byLength('ptc2', options, (open, random) => random.below(open));

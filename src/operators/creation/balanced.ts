import { byLength, type LengthOptions } from './by-length.js';
import type { TreeCreator } from './creator.js';

/** The balanced tree creator, BTC. It fills a tree level by level, up to a length that it draws. */
export const balanced = (options: LengthOptions = {}): TreeCreator => byLength('balanced', options, () => 0);

import { byDepth, type DepthOptions } from './by-depth.js';
import type { TreeCreator } from './creator.js';

/** Koza's (1992) mixture: `full` or `grow` at even odds, over a range of depths. */
export const rampedHalfAndHalf = (options: DepthOptions = {}): TreeCreator =>
  byDepth('rampedHalfAndHalf', options, (random) => random.chance(0.5));

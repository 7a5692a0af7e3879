import { byDepth, type DepthOptions } from './by-depth.js';
import type { TreeCreator } from './creator.js';

/** Draws a depth. From `minDepth` down to it, leaves compete with functions by their frequencies. */
export const grow = (options: DepthOptions = {}): TreeCreator => byDepth('grow', options, () => false);

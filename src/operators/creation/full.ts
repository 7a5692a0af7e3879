import { byDepth, type DepthOptions } from './by-depth.js';
import type { TreeCreator } from './creator.js';

/** Draws a depth, and puts every leaf at it. */
export const full = (options: DepthOptions = {}): TreeCreator => byDepth('full', options, () => true);

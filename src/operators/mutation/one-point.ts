import { randomValue } from '../creation/symbols.js';
import { atRandomValue } from './at-random-value.js';
import type { TreeMutation } from './tree-mutation.js';

/** Adds a random number, drawn as a new leaf's value is, to one constant or weight. */
export const onePoint = (): TreeMutation =>
  atRandomValue('onePoint', (value, random, space, leaf) => value + randomValue(space, leaf, random));

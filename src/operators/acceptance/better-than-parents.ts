import type { Acceptance } from '../stages/accept.js';

/** Strict offspring selection: the child's first objective must beat that of every parent. */
export const betterThanParents =
  (): Acceptance =>
  ({ fitness, parents }) =>
    parents.every((parent) => fitness[0] < parent.fitness[0]);

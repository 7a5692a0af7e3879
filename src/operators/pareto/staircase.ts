/** Sizes, rising, and the first objective that an individual of that size or more must beat, falling. */
export interface Staircase {
  readonly sizes: readonly number[];
  readonly errors: readonly number[];
}

export function errorToBeat(bound: Staircase | number, size: number): number {
  if (typeof bound === 'number') return bound;
  const { sizes, errors } = bound;
  for (let step = sizes.length - 1; step >= 0; step--) if (sizes[step] <= size) return errors[step];
  return Infinity;
}

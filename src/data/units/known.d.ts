// The build writes this module from the units of mathjs: see .ci/units.js.

export const PREFIXES: readonly (readonly string[])[];
/** Units that have one dimension and take one set of prefixes. */
export const KINDS: readonly (readonly [
  dimension: readonly number[],
  prefixes: number,
  names: readonly string[],
])[];

/** A ratio of speeds, and whether it meets its target. */
export const speedUp = (ratio, target) =>
  `${ratio.toFixed(2).padStart(7)}×  ${ratio >= target ? 'meets' : 'MISSES'} ${target}×`;

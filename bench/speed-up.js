/** A ratio of speeds, and whether it meets its target. */
export const speedUp = (ratio, target) =>
  `${ratio.toFixed(2).padStart(7)}×  ${ratio >= target ? 'meets' : 'MISSES'} ${target}×`;

/** A ratio of costs, and whether it keeps to its limit. */
export const growth = (ratio, limit) =>
  `${ratio.toFixed(2).padStart(7)}×  ${ratio <= limit ? 'within' : 'EXCEEDS'} ${limit}×`;

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The Mann–Whitney statistic as a standard score: above 0 if ours tend to be the larger. */
export function rankScore(ours, theirs) {
  const lead = ours
    .flatMap((one) => theirs.map((other) => Math.sign(one - other) / 2))
    .reduce((a, b) => a + b);
  return lead / Math.sqrt((ours.length * theirs.length * (ours.length + theirs.length + 1)) / 12);
}

export const geometricMean = (values) => Math.exp(mean(values.map(Math.log)));

import { fit, Random } from 'cistron';
import { median } from '../statistics.js';

const [INPUTS, TRAIN, TEST, SEEDS] = [100, 120, 500, 9];
const BEST_R2 = 0.9;

export const title = `the median test R² of \`fit\` on a noisy sum of a few of ${INPUTS} inputs, from ${TRAIN} rows`;

function table(used, seed) {
  const random = new Random(seed);
  const weights = Array.from({ length: used }, () => 10 * random.uniform());
  const noise = Math.hypot(...weights) * Math.sqrt(1 / BEST_R2 - 1);
  return Array.from({ length: TRAIN + TEST }, () => {
    const x = Array.from({ length: INPUTS }, () => random.normal());
    const y = weights.reduce((sum, weight, at) => sum + weight * x[at], noise * random.normal());
    return { ...Object.fromEntries(x.map((value, at) => [`x${at}`, value])), y };
  });
}

export async function* measure(scale) {
  for (const used of [10, 25]) {
    const scores = [];
    for (let seed = 1; seed <= SEEDS; seed++) {
      const { test } = await fit(table(used, seed), { test: [TRAIN, TRAIN + TEST], timeLimit: 10 * scale });
      scores.push(test.r2);
    }
    yield `${used} inputs used   ${median(scores).toFixed(3)}`;
  }
}

import { split } from 'cistron';
import { NO_DATA, publicTable } from '../data.js';
import { mean } from '../statistics.js';
import { resultOf, WITHOUT } from '../variants.js';

const TABLES = [
  ['classic', 'tower', 'target'],
  ['classic', 'airfoil', 'Y'],
  ['classic', 'concrete', 'Y'],
  ['real', '537_houses', 'target'],
  ['real', '574_house_16H', 'target'],
  ['real', 'banana', 'target'],
];
const SEEDS = [1, 2, 3];
const SECONDS = 3;

export const title = `mean R² of \`fit\` without each part, on ${TABLES.length} real tables with ${SEEDS.length} seeds, in ${SECONDS} s on one thread`;
export const obstacle = NO_DATA;

export async function* measure(scale) {
  for (const [name, algorithm] of Object.entries(WITHOUT)) {
    const results = [];
    for (const [folder, table, target] of TABLES)
      for (const seed of SEEDS) {
        const rows = split(publicTable(folder, table), { target, testFraction: 0.25, seed });
        results.push(await resultOf(algorithm, rows, { seed, timeLimit: SECONDS * scale }));
      }
    const [train, test] = ['train', 'test'].map((part) =>
      mean(results.map((result) => Math.max(result[part].r2, 0))).toFixed(3),
    );
    yield `without ${name.padEnd(15)}train ${train}  test ${test}`;
  }
}

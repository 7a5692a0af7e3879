import { split } from 'cistron';
import { isSameLaw } from '../same-law.js';
import { observed, sampled } from '../sampled-law.js';
import { TEXTBOOK_LAWS } from '../textbook-laws.js';
import { resultOf, WITHOUT } from '../variants.js';

const SECONDS = 1.5;

export const title = `textbook laws at 1% noise that \`fit\` finds without each part, in ${SECONDS} s on one thread`;

export async function* measure(scale) {
  for (const [name, algorithm] of Object.entries(WITHOUT)) {
    let found = 0;
    for (const points of TEXTBOOK_LAWS.map((law) => sampled(law))) {
      const { law, table } = observed(points, 0.01);
      const { formula } = await resultOf(algorithm, split(table), { timeLimit: SECONDS * scale });
      found += isSameLaw(formula, law, points.beyond);
    }
    yield `without ${name.padEnd(15)}${found} of ${TEXTBOOK_LAWS.length}`;
  }
}

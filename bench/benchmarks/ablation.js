import { dropDuplicates, keepBest, mixture, mutate, regress, split } from 'cistron';
import { lastValueFrom } from 'rxjs';
import { discovery, variation } from '../../dist/algorithms/discovery.js';
import { NO_DATA, publicTable } from '../data.js';
import { isSameLaw } from '../same-law.js';
import { observed, sampled } from '../sampled-law.js';
import { mean } from '../statistics.js';
import { TEXTBOOK_LAWS } from '../textbook-laws.js';

const TABLES = {
  tower: 'target',
  airfoil: 'Y',
  concrete: 'Y',
  friedman2: 'Y',
  pagie1: 'F',
  vladislavleva4: 'Y',
};
const SECONDS = 1.5;

function withoutMutation(name) {
  const all = variation();
  function other(random, context) {
    const drawn = all.draw(random, context);
    return drawn.name === name ? other(random, context) : drawn;
  }
  return discovery({}, { mutate: mutate(mixture(other), { onlyCopies: true }) });
}

const VARIANTS = {
  nothing: discovery(),
  ...Object.fromEntries(
    ['sparseFit', 'groupFit', 'guidedGrowth', 'neutralGrowth'].map((name) => [name, withoutMutation(name)]),
  ),
  race: discovery({}, { screen: dropDuplicates() }),
  keepFront: discovery({}, { reinsert: keepBest({ distinct: true }) }),
};

export const title = `\`fit\` without each part, in ${SECONDS} s on one thread: textbook laws at 1% noise, and six classic tables`;
export const obstacle = NO_DATA;

export async function* measure(scale) {
  const search = async (algorithm, rows) =>
    (await lastValueFrom(regress(algorithm, rows, { timeLimit: SECONDS * scale }))).result();
  for (const [name, algorithm] of Object.entries(VARIANTS)) {
    let found = 0;
    for (const points of TEXTBOOK_LAWS.map(sampled)) {
      const { law, table } = observed(points, 0.01);
      found += isSameLaw((await search(algorithm, split(table))).formula, law, points.beyond);
    }
    const scores = [];
    for (const [table, target] of Object.entries(TABLES)) {
      const { test } = await search(
        algorithm,
        split(publicTable('classic', table), { target, testFraction: 0.25 }),
      );
      scores.push(Math.max(test.r2, 0));
    }
    yield `without ${name.padEnd(15)}${found} of ${TEXTBOOK_LAWS.length} laws   mean test R² ${mean(scores).toFixed(3)}`;
  }
}

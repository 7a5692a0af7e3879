import { cistron } from '../commands.js';
import { NO_DATA, publicTable, records } from '../data.js';
import { isSameLaw } from '../same-law.js';
import { observed, sampled } from '../sampled-law.js';
import { mapColumns, written } from '../tables.js';
import { TEXTBOOK_LAWS } from '../textbook-laws.js';

export const title = 'how many laws `fit` prints exactly, in 10 s on two threads';
export const obstacle = NO_DATA;

function measured({ name, formula }) {
  const { x, y } = publicTable('strogatz', name);
  return {
    name,
    formula,
    inputs: { x, y },
    beyond: mapColumns({ x, y }, (values) => values.map((value) => 1.25 * value)),
  };
}

const SUITES = {
  Feynman: { noises: [0, 0.01, 0.1], laws: () => records('feynman.csv').map((law) => sampled(law)) },
  Strogatz: { noises: [0, 0.01], laws: () => records('strogatz', 'index.csv').map(measured) },
  textbook: { noises: [0, 0.01], laws: () => TEXTBOOK_LAWS.map((law) => sampled(law)) },
};

async function isFound(points, noise, timelimit) {
  const { law, table } = observed(points, noise);
  const { formula } = await cistron(['fit', written(table)], { timelimit, threads: 2 });
  return isSameLaw(formula, law, points.beyond);
}

export async function* measure(scale) {
  for (const [suite, { noises, laws }] of Object.entries(SUITES)) {
    const all = laws();
    for (const noise of noises) {
      const missed = [];
      for (const law of all) if (!(await isFound(law, noise, 10 * scale))) missed.push(law.name);
      yield `${suite.padEnd(10)}noise ${String(noise).padEnd(6)}${all.length - missed.length} of ${all.length}; missed: ${missed.join(', ')}`;
    }
  }
}

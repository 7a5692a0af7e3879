import { Random } from 'cistron';
import { cistron } from '../commands.js';
import { NO_DATA, publicTable, records } from '../data.js';
import { isSameLaw, modelOf } from '../same-law.js';
import { mean } from '../statistics.js';
import { mapColumns, written } from '../tables.js';
import { TEXTBOOK_LAWS } from '../textbook-laws.js';

const ROWS = 10_000;

export const title = 'how many laws `fit` prints exactly, in 10 s on two threads';
export const obstacle = NO_DATA;

/** A law is judged on points that reach beyond its ranges. */
function sampled({ name, formula, variables }) {
  const random = new Random(1);
  const ranges = Object.fromEntries(
    variables.split(';').map((text) => [text.split(':')[0], text.split(':').slice(1).map(Number)]),
  );
  const within = (rows, below, above) =>
    mapColumns(ranges, ([low, high]) =>
      new Float64Array(rows).map(() => below * low + (above * high - below * low) * random.uniform()),
    );
  return { name, formula, inputs: within(ROWS, 1, 1), beyond: within(2000, 0.8, 1.25) };
}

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
  Feynman: { noises: [0, 0.01, 0.1], laws: () => records('feynman.csv').map(sampled) },
  Strogatz: { noises: [0, 0.01], laws: () => records('strogatz', 'index.csv').map(measured) },
  textbook: { noises: [0, 0.01], laws: () => TEXTBOOK_LAWS.map(sampled) },
};

async function isFound({ formula, inputs, beyond }, noise, timelimit) {
  const law = modelOf(formula, Object.keys(inputs));
  const exact = law.predict(inputs);
  const deviation = noise * Math.sqrt(mean(exact.map((value) => value * value)));
  const random = new Random(2);
  const file = written({ ...inputs, target: exact.map((value) => value + deviation * random.normal()) });
  return isSameLaw((await cistron(['fit', file], { timelimit, threads: 2 })).formula, law, beyond);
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

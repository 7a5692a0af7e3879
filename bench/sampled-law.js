import { Random } from 'cistron';
import { modelOf } from './same-law.js';
import { mean } from './statistics.js';
import { mapColumns } from './tables.js';

const ROWS = 10_000;

/** A law is judged on points that reach beyond its ranges. */
export function sampled({ name, formula, variables }, { rows = ROWS, seed = 1 } = {}) {
  const random = new Random(seed);
  const ranges = Object.fromEntries(
    variables.split(';').map((text) => [text.split(':')[0], text.split(':').slice(1).map(Number)]),
  );
  const within = (count, below, above) =>
    mapColumns(ranges, ([low, high]) =>
      new Float64Array(count).map(() => below * low + (above * high - below * low) * random.uniform()),
    );
  return { name, formula, inputs: within(rows, 1, 1), beyond: within(2000, 0.8, 1.25) };
}

/** The law and its table. `noise` is a share of the target's root mean square. */
export function observed({ formula, inputs }, noise) {
  const law = modelOf(formula, Object.keys(inputs));
  const exact = law.predict(inputs);
  const deviation = noise * Math.sqrt(mean(exact.map((value) => value * value)));
  const random = new Random(2);
  return { law, table: { ...inputs, target: exact.map((value) => value + deviation * random.normal()) } };
}

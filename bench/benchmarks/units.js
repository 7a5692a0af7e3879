import { fit } from 'cistron';
import { LAWS_WITH_UNITS } from '../laws-with-units.js';
import { isSameLaw } from '../same-law.js';
import { observed, sampled } from '../sampled-law.js';

const EVALUATIONS = 100_000;

export const title = `textbook laws that \`fit\` misses on 50 rows at 1% noise, with and without units, in ${EVALUATIONS} evaluations`;

export async function* measure(scale) {
  for (const givesUnits of [true, false]) {
    const missed = [];
    for (const { units, ...written } of LAWS_WITH_UNITS) {
      const points = sampled(written, { rows: 50, seed: 2 });
      const { law, table } = observed(points, 0.01);
      const { formula } = await fit(table, {
        evaluations: EVALUATIONS * scale,
        ...(givesUnits && { units }),
      });
      if (!isSameLaw(formula, law, points.beyond)) missed.push(written.name);
    }
    yield `${givesUnits ? 'with' : 'without'} units: ${missed.length} of ${LAWS_WITH_UNITS.length}: ${missed.join(', ')}`;
  }
}

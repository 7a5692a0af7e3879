import * as cistron from 'cistron';
import { lastValueFrom, pipe } from 'rxjs';
import { NGUYEN_ROWS, nguyen7 } from '../nguyen-7.js';
import { median } from '../statistics.js';

export const title =
  'Levenberg–Marquardt beside CMA-ES in grammar GP on Nguyen-7: 10 generations of 100, medians of 10 seeds';

const TUNERS = {
  'Levenberg–Marquardt': cistron.levenbergMarquardt({ iterations: 5 }),
  'CMA-ES': cistron.cmaEs(),
};

const searchWith = (tuner) => ({
  ...cistron.builtIn.grammar({ populationSize: 100 }),
  recipe: pipe(
    cistron.select({ root: cistron.crowdedTournament(), donor: cistron.crowdedTournament() }),
    cistron.crossover(cistron.derivationCrossover(), { probability: 0.5 }),
    cistron.mutate(cistron.derivationMutation(), { onlyCopies: true }),
    cistron.dropDuplicates(),
    cistron.evaluate([cistron.nmse(), cistron.simplifiedSize()], { tune: cistron.inDerivation(tuner) }),
  ),
});

export async function* measure(scale) {
  for (const [name, tuner] of Object.entries(TUNERS)) {
    const results = await Array.fromAsync({ length: Math.ceil(10 * scale) }, async (_, seed) => {
      const run = cistron.regress(searchWith(tuner), cistron.split(nguyen7(seed), NGUYEN_ROWS), {
        seed,
        generations: 10,
        tidy: false,
        choose: 'best',
      });
      return (await lastValueFrom(run)).result();
    });
    const middle = (read) => median(results.map(read));
    yield `${name.padEnd(21)}train RMSE ${middle(({ train }) => train.rmse).toExponential(1)}, test RMSE ${middle(({ test }) => test.rmse ?? Infinity).toExponential(1)}, ${middle(({ seconds }) => seconds).toFixed(2)} s, ${middle(({ evaluations }) => evaluations)} passes`;
  }
}

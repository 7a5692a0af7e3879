import { builtIn, evolve, fit, problem, Random, SemanticModel } from 'cistron';
import { lastValueFrom, tap } from 'rxjs';
import { NGUYEN_ROWS, nguyen7 } from '../nguyen-7.js';
import { median } from '../statistics.js';
import { generated } from '../tables.js';

export const title = 'grammar GP on Nguyen-7, and geometric semantic GP on truth tables and over a long run';

const SEEDS = Array.from({ length: 10 }, (_, at) => at + 1);

function truthTable(seed) {
  const random = new Random(seed);
  return Array.from({ length: 256 }, (_, row) => ({
    ...Object.fromEntries([...'abcdefgh'].map((name, bit) => [name, (row >> bit) & 1])),
    y: random.below(2),
  }));
}

export async function* measure(scale) {
  const fits = await Array.fromAsync(SEEDS, (seed) =>
    fit(nguyen7(seed), { ...NGUYEN_ROWS, algorithm: 'grammar', generations: 30, seed, threads: 1 }),
  );
  yield `Nguyen-7: test R² above 0.99 on ${fits.filter(({ test }) => test.r2 > 0.99).length} of 10 seeds`;

  const solved = await Array.fromAsync(SEEDS, (seed) =>
    lastValueFrom(
      evolve(builtIn.booleanGsgp(), { problem: problem(truthTable(seed)), generations: 1000, seed }),
    ),
  );
  yield `Boolean functions of 8 variables: ${solved.filter(({ stopReason }) => stopReason === 'exact').length} of 10 exact, in a median of ${median(solved.map(({ generation }) => generation))} generations`;

  const table = generated(1000);
  const algorithm = builtIn.gsgp({ populationSize: 50 });
  const times = [];
  const run = (generations) =>
    lastValueFrom(
      evolve(algorithm, { problem: problem(table, { train: [0, 500] }), generations }).pipe(
        tap(({ generation }) => times.splice(generation, 1, performance.now())),
      ),
    );
  // The engine's warm-up would flatter the late generations.
  await run(200);
  const last = Math.ceil(2000 * scale);
  const { best } = await run(last + 10);
  const around = (generation) =>
    median(
      times.slice(generation - 10, generation + 10).map((time, at) => times[generation - 9 + at] - time),
    ).toFixed(2);
  const model = new SemanticModel(best.genome.lineage, 'y');
  const fresh = Object.fromEntries(Object.entries(table).map(([name, values]) => [name, values.slice(500)]));
  yield `a generation takes ${around(20)} ms near 20, and ${around(last)} ms near ${last}; its ${model.steps.length} steps get R² ${model.score(fresh).r2.toFixed(3)} on new rows`;
}

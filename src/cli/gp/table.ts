import type { Progress } from '../../algorithms/progress.js';
import type { Score } from '../../model/score.js';
import type { Display } from '../outcome.js';
import { print } from '../terminal.js';
import { threeDigits } from './three-digits.js';

interface Settings {
  readonly seed: number;
  readonly tunes: boolean;
  readonly ranks: boolean;
}

const figure = (value?: number | null): string => threeDigits(value ?? Number.NaN).padStart(8);
const nmse = (score?: Score): number => 1 - (score?.r2 ?? Number.NaN);

function cellsOf(
  { best: { train, test, model }, snapshot, generation, evaluations, seconds }: Progress,
  { seed, tunes, ranks }: Settings,
  jacobians: number,
): Record<string, string> {
  const population = snapshot?.population ?? [];
  let fitness = 0;
  let length = 0;
  for (const member of population) {
    fitness += member.fitness[0];
    length += member.size;
  }
  return {
    iteration: `${generation}`,
    r2_tr: figure(train.r2),
    r2_te: figure(test?.r2),
    mae_tr: figure(train.mae),
    mae_te: figure(test?.mae),
    nmse_tr: figure(nmse(train)),
    nmse_te: figure(nmse(test)),
    best_fit: figure(snapshot?.front.findLast(({ size }) => size <= model.length)?.fitness[0]),
    avg_fit: figure(fitness / population.length),
    best_len: figure(model.tree.nodes.length),
    avg_len: figure(length / population.length),
    eval_cnt: `${snapshot?.slots ?? 0}`,
    res_eval: `${evaluations - jacobians}`,
    jac_eval: `${jacobians}`,
    // The search never reads the clock.
    opt_time: figure(tunes ? undefined : 0),
    seed: `${seed}`.padStart(10),
    sort_ms: figure(ranks ? undefined : 0),
    elapsed: `${seconds}`,
  };
}

/** Operon's table on standard output, with one row for each generation. */
export function generationTable(settings: Settings): Display<Progress> {
  let jacobians = 0;
  let rows = 0;
  return {
    next(progress) {
      jacobians += progress.snapshot?.measurements.jacobians?.sum ?? 0;
      const cells = Object.entries(cellsOf(progress, settings, jacobians));
      const row = cells.map(([name, cell]) => `${cell.padStart(name.length)} `).join('');
      const header = () => cells.map(([name, cell]) => `${name.padStart(cell.length)} `).join('');
      print(process.stdout, rows++ === 0 ? [header(), row] : [row]);
    },
  };
}

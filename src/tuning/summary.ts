import type { History } from '../streams/observers/history.js';
import type { RunRow } from './runs/record.js';
import { type Estimate, medianOf, shareOf } from './statistics/intervals.js';
import { holm, rankSumTest, signedRankTest } from './statistics/rank-tests.js';

export const RUN_COLUMNS = [
  ...['problem', 'configuration', 'seed', 'testR2', 'trainR2', 'testRmse', 'trainRmse', 'size'],
  ...['evaluations', 'generations', 'seconds', 'stopReason', 'formula', 'error'],
] as readonly (keyof RunRow)[];

/** An arquero table with a row for each run. */
export async function runsTable(runs: readonly RunRow[]): Promise<History> {
  const { from } = await import('arquero');
  return from([...runs], [...RUN_COLUMNS]);
}

/** One configuration on one problem. */
export interface Cell {
  readonly problem: string;
  readonly configuration: string;
  readonly runs: number;
  readonly failures: number;
  /** A run that failed, or whose formula is undefined on a test row, has −∞. */
  readonly testR2: Estimate;
  readonly success: Estimate;
  /** Medians, of the runs that have one. */
  readonly size: number;
  readonly evaluations: number;
  readonly seconds: number;
  /** Against the problem's first configuration, on test R². `p` is corrected by Holm for all comparisons of the summary. */
  readonly comparison?: { readonly p: number; readonly a12: number; readonly isPaired: boolean };
}

const scoreOf = ({ testR2 }: RunRow) => testR2 ?? -Infinity;

/** Only runs of ours are sure to have had the same rows for one seed. */
function compared(runs: readonly RunRow[], baseline: readonly RunRow[]) {
  const partners = new Map(baseline.map((run) => [run.seed, run]));
  const paired = runs.filter(({ seed }) => partners.has(seed));
  const isPaired = [...runs, ...baseline].every((run) => 'key' in run);
  const { p, a12 } = rankSumTest(runs.map(scoreOf), baseline.map(scoreOf));
  const byPairs = () =>
    signedRankTest(
      paired.map(scoreOf),
      paired.map(({ seed }) => scoreOf(partners.get(seed) as RunRow)),
    );
  return { p: isPaired ? byPairs() : p, a12, isPaired };
}

/** A cell for each problem and configuration, in the order of the runs. A success is a test R² above `success`. */
export function summarise(runs: readonly RunRow[], { success = 0.99 } = {}): Cell[] {
  const cells = [...Map.groupBy(runs, ({ problem }) => problem)].flatMap(([problem, ofProblem]) =>
    [...Map.groupBy(ofProblem, ({ configuration }) => configuration)].map(
      ([configuration, own], at, [[, baseline]]): Cell => {
        const median = (field: 'size' | 'evaluations' | 'seconds') =>
          medianOf(own.flatMap((run) => run[field] ?? [])).value;
        return {
          ...{ problem, configuration, runs: own.length },
          failures: own.filter(({ error }) => error !== undefined).length,
          testR2: medianOf(own.map(scoreOf)),
          success: shareOf(own.filter((run) => scoreOf(run) > success).length, own.length),
          ...{ size: median('size'), evaluations: median('evaluations'), seconds: median('seconds') },
          comparison:
            at > 0 && [own, baseline].every((some) => some.some(({ error }) => !error))
              ? compared(own, baseline)
              : undefined,
        };
      },
    ),
  );
  const corrected = holm(cells.flatMap(({ comparison }) => comparison?.p ?? [])).values();
  return cells.map((cell) =>
    cell.comparison
      ? { ...cell, comparison: { ...cell.comparison, p: corrected.next().value as number } }
      : cell,
  );
}

import { type Frame, matching } from '../data/frame.js';
import { didYouMean, InputError } from '../validation/input-error.js';
import type { ExperimentPlan } from './experiment.js';
import type { RunRow } from './runs/record.js';

const listed = <T>(list: readonly T[]): readonly T[] => (Array.isArray(list) ? list : []);

/**
 * Other tools' runs, from tables with the columns `problem`, `configuration`, `seed` and `testR2`, and perhaps `size` and
 * `seconds`. An empty score is a failure. It refuses a row that would spoil the plan's statistics.
 */
export function outsideRuns(tables: readonly Frame[], plan: ExperimentPlan): RunRow[] {
  const problems = listed(plan.problems).map((problem) => `${Object(problem).name ?? problem}`);
  const ours = listed(plan.configurations).map((each) => each?.name ?? each?.algorithm);
  const seen = new Set<string>();
  return tables.flatMap((frame) => {
    const [names, configurations] = ['problem', 'configuration'].map(
      (name) => frame.remarks.verbatim?.get(frame.nameOf(name)) ?? [],
    );
    const optional = (name: string) => (matching(name, frame.names) === undefined ? [] : frame.numbers(name));
    const [seeds, scores, sizes, times] = [
      frame.numbers('seed'),
      frame.numbers('testR2'),
      optional('size'),
      optional('seconds'),
    ];
    const [word] = frame.column('testR2').notes();
    if (word)
      throw new InputError(
        `${word.replace(/, and counts as missing.*/, '')}. Leave the cell of a failed run empty.`,
      );
    const known = (value?: number) => (Number.isFinite(value) ? value : undefined);
    return Array.from(seeds, (seed, row) => {
      const refusal = (cause: string) => new InputError(`Run ${row + 1} of ${frame.source} ${cause}`);
      const [name, configuration] = [names[row].trim(), configurations[row].trim()];
      const problem = matching(name, problems);
      if (problem === undefined)
        throw refusal(`is on "${name}", which is no problem of the plan.${didYouMean(name, problems)}`);
      if (ours.includes(configuration))
        throw refusal(`has the name "${configuration}", as one of the plan's configurations has.`);
      if (scores[row] > 1 + 1e-9) throw refusal(`has an R² of ${scores[row]}, which is above 1.`);
      const key = JSON.stringify([problem, configuration, seed]);
      if (seen.has(key)) throw refusal('repeats the problem, configuration and seed of another.');
      seen.add(key);
      return {
        problem,
        configuration,
        seed,
        testR2: known(scores[row]) ?? null,
        size: known(sizes[row]),
        seconds: known(times[row]),
      };
    });
  });
}

import { memoised } from '../../math/memoised.js';
import type { Random } from '../../random/random.js';
import { InputError } from '../../validation/input-error.js';
import type { Individual, Population } from '../individual.js';
import type { Selector } from '../stages/select.js';

/** Members with the same errors. No case can part them, so they are sifted as one. */
interface Clones {
  readonly errors: Float64Array;
  readonly members: Individual[];
}

interface Case {
  /** The absolute error of each group of clones. */
  readonly misses: Float64Array;
  readonly epsilon: number;
  /** The groups that pass it when it comes first. */
  readonly leaders: readonly number[];
}

function clonesAmong(members: readonly Individual[]): Clones[] {
  const byFirstObjective = new Map<number, Clones[]>();
  for (const member of members) {
    const { errors, fitness } = member;
    if (!errors)
      throw new InputError(
        '`epsilonLexicase` needs the error on each case. Use `evaluate(objective, { keepErrors: true })`.',
      );
    if (errors.length !== members[0].errors?.length)
      throw new InputError('`epsilonLexicase` needs as many errors from each member as from the next.');
    const alike = byFirstObjective.getOrInsert(fitness[0], []);
    const clones = alike.find((group) => group.errors.every((error, at) => error === errors[at]));
    if (clones) clones.members.push(member);
    else alike.push({ errors, members: [member] });
  }
  return [...byFirstObjective.values()].flat();
}

function sortForMedian(values: Float64Array): number {
  values.sort();
  return values[(values.length - 1) >> 1] / 2 + values[values.length >> 1] / 2;
}

function medianAbsoluteDeviation(values: Float64Array): number {
  if (values.length === 0) return 0;
  const median = sortForMedian(values);
  return sortForMedian(values.map((value) => Math.abs(value - median)));
}

function nearBest(pool: readonly number[], misses: Float64Array, epsilon: number): number[] {
  let best = Infinity;
  for (const group of pool) best = Math.min(best, misses[group]);
  return pool.filter((group) => misses[group] <= best + epsilon);
}

function caseAt(row: number, groups: readonly Clones[]): Case {
  const misses = new Float64Array(groups.length).fill(Infinity);
  const finite: number[] = [];
  groups.forEach(({ errors, members }, group) => {
    if (!Number.isFinite(errors[row])) return;
    misses[group] = Math.abs(errors[row]);
    for (const _ of members) finite.push(misses[group]);
  });
  const epsilon = medianAbsoluteDeviation(new Float64Array(finite));
  return { misses, epsilon, leaders: nearBest([...groups.keys()], misses, epsilon) };
}

const pickerFor = memoised(({ members }: Population) => {
  const groups = clonesAmong(members);
  const rows = Int32Array.from(groups[0].errors.keys());
  const cases = new Array<Case | undefined>(rows.length);
  return (random: Random): Individual => {
    // Most picks end after a few cases, so rows are shuffled, and cases prepared, only as they are reached.
    const drawn: number[] = [];
    let pool: readonly number[] | undefined;
    for (let next = 0; next < rows.length && pool?.length !== 1; next++) {
      const at = random.between(next, rows.length - 1);
      const row = rows[at];
      rows[at] = rows[next];
      drawn.push(at);
      cases[row] ??= caseAt(row, groups);
      const { misses, epsilon, leaders } = cases[row];
      pool = pool ? nearBest(pool, misses, epsilon) : leaders;
    }
    for (const at of drawn) rows[at] = at;
    return random.pick(pool?.flatMap((group) => groups[group].members) ?? members);
  };
});

/**
 * Semi-dynamic ε-lexicase (La Cava et al., 2019). It takes the cases in a random order, and each keeps
 * those within ε of the best who are left. A case's ε is the population's median absolute deviation on it.
 */
export const epsilonLexicase = (): Selector => pickerFor;

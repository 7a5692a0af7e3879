import * as t from 'io-ts';
import { map, type Observable, of } from 'rxjs';
import { digest } from '../../random/digest.js';
import type { Session } from '../../streams/cluster.js';
import { text, wholeNumber } from '../../validation/codecs.js';
import { InputError } from '../../validation/input-error.js';
import { moduleText } from './module-text.js';
import type { Resolved } from './plan.js';
import type { Findings, Trial } from './trial.js';

const FORMAT = { format: 'cistron-run', version: 1 } as const;

/** What the summary needs of a run, which another tool's can give too. */
export interface RunRow extends Partial<Omit<Findings, 'settings' | 'history'>> {
  readonly problem: string;
  readonly configuration: string;
  readonly seed: number;
  /** Why it failed. */
  readonly error?: string;
}

/** A finished run of ours. It is plain JSON. */
export interface RunRecord extends RunRow, Partial<Pick<Findings, 'settings' | 'history'>> {
  readonly format: string;
  readonly version: number;
  /** Equal for runs of the same rows, configuration and seed. */
  readonly key: string;
  readonly plan: Resolved;
}

const header = t.type({
  format: t.literal(FORMAT.format),
  version: wholeNumber(1),
  key: text,
  problem: text,
  configuration: text,
  seed: t.number,
});

/** Checks what was saved of a run. */
export function runFrom(value: unknown): RunRecord {
  if (!header.is(value)) throw new InputError('It is no saved run.');
  if (value.version > FORMAT.version)
    throw new InputError(`It has the newer format ${value.version}. Update cistron.`);
  return value as RunRecord;
}

/** Gives a trial's record: an earlier one, unless that failed, or else a new one. */
export function recorder(session: Session, earlier: readonly RunRecord[] = []) {
  const known = new Map(
    earlier.filter(({ error }) => error === undefined).map((record) => [record.key, record]),
  );
  const texts = new Map<string, string>();
  const textOf = (url: string) => texts.getOrInsertComputed(url, moduleText);
  return (problem: string, trial: Trial): Observable<RunRecord> => {
    const { split, configuration: plan, seed } = trial;
    // A folder may move, so a module counts by its text.
    const key = digest([
      problem,
      split.train,
      split.test,
      { ...plan, module: plan.module && textOf(plan.module) },
      seed,
    ]).toString(36);
    const record = known.get(key);
    if (record) return of(record);
    const { module, ...configuration } = plan;
    return session.run({ kind: 'trial', module, configuration, seed }, split).pipe(
      map((reply) => {
        const outcome = 'error' in reply ? { error: reply.error } : (reply.result as Findings);
        return { ...outcome, ...FORMAT, key, problem, configuration: plan.name, seed, plan };
      }),
    );
  };
}

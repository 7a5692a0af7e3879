import { defer, lastValueFrom, type Observable } from 'rxjs';
import { builtInWorker } from '#built-in-worker';
import { splitDecoded } from '../data/split.js';
import type { Table } from '../data/table.js';
import { decode } from '../validation/decode.js';
import { InputError } from '../validation/input-error.js';
import { builtIn } from './built-in.js';
import { discovery } from './discovery.js';
import { type FitOptions, fitOptions } from './fit-options.js';
import type { Progress } from './progress.js';
import { regress } from './regress.js';
import type { FitResult } from './result.js';

/** It is work and not time, so that a call repeats on any machine. */
const DEFAULT_BUDGET = { evaluations: 300_000, patience: 100 };

/**
 * The search of `fit` as a cold Observable, with one item for each generation. Unsubscribing stops it.
 *
 * @example fitStream(table).pipe(auditTime(100)).subscribe(({ best }) => show(best.formula));
 */
export const fitStream = (table: Table, options: FitOptions = {}): Observable<Progress> =>
  defer(() => {
    const decoded = decode(fitOptions, options, 'the options');
    const { train, test, symbols, maxLength, maxDepth, stages, seed, threads, offload, signal } = decoded;
    const { timeLimit, evaluations, generations, startedAt = performance.now() } = decoded;
    if (train && test && train[0] < test[1] && test[0] < train[1]) {
      throw new InputError(`The test rows ${test.join(':')} overlap the training rows ${train.join(':')}.`);
    }
    if (stages && offload)
      throw new InputError('Stages run on the calling thread, so "offload" must be off.');
    const isDefault = (timeLimit ?? evaluations ?? generations) === undefined;
    const budget = isDefault
      ? { evaluations: DEFAULT_BUDGET.evaluations }
      : { timeLimit, evaluations, generations };
    const search = {
      symbols,
      maxLength,
      maxDepth,
      patience: isDefault ? DEFAULT_BUDGET.patience : undefined,
    };
    const algorithm = stages ? discovery(search, stages) : builtIn.discovery(search);
    return regress(algorithm, splitDecoded(table, decoded), {
      ...budget,
      worker: stages ? undefined : builtInWorker,
      choose: 'best',
      seed,
      threads,
      offload,
      signal,
      startedAt,
    });
  });

/**
 * Finds a short formula for one column of a table, from the others.
 *
 * @example const { formula, model } = await fit(rows, { target: 'period', timeLimit: 5 });
 */
export const fit = async (table: Table, options?: FitOptions): Promise<FitResult> =>
  (await lastValueFrom(fitStream(table, options))).result();

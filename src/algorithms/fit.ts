import type * as t from 'io-ts';
import { defer, finalize, from, identity, map, type Observable, switchMap } from 'rxjs';
import { builtInWorker } from '#built-in-worker';
import { host } from '#host';
import type { Problem } from '../data/problem.js';
import { assertApart, type Split } from '../data/split.js';
import { frameOf, type Table } from '../data/table.js';
import type { Tree } from '../encoding/tree.js';
import { islands } from '../streams/islands/islands.js';
import { decode } from '../validation/decode.js';
import { FieldError } from '../validation/field-error.js';
import { InputError } from '../validation/input-error.js';
import { algorithmOf } from './built-in.js';
import { crossValidate } from './cross-validation.js';
import { discovery } from './discovery.js';
import { finishedElsewhere } from './finishing-elsewhere.js';
import { type FitOptions, fitOptions } from './fit-options.js';
import { informed } from './informed.js';
import { type AlgorithmName, namedSearch } from './named-search.js';
import { knowledgeIn, withTable } from './prior-knowledge.js';
import { type Progress, resultOf } from './progress.js';
import { regress, SEARCH_ROWS } from './regress.js';
import type { FitResult, ScoredFormula } from './result.js';

const DEFAULT_PATIENCE: { readonly [Name in AlgorithmName]?: number } = { discovery: 250, template: 60 };
/** A template is tuned in 64 bits, and all the way. */
const TEMPLATE_ROWS = 1000;

/** It is work and not time, so that a call repeats on any machine. A pass costs as much as 250 rows before it reads any. */
const defaultEvaluations = (rows: number): number => Math.round(6e8 / (Math.min(rows, SEARCH_ROWS) + 250));

export type Settings = t.TypeOf<typeof fitOptions>;

/** A new thread keeps a second core busy compiling its code for about this many seconds. */
const WARM_UP = 2.5;

function threadsFor({ threads = host.cores(), timeLimit = Infinity }: Settings): number {
  return timeLimit < WARM_UP ? Math.min(threads, Math.ceil(host.cores() / 2)) : threads;
}

/** `fit`'s search of rows that are split already. */
export function search(
  split: Split,
  settings: Settings & { readonly probability?: boolean },
): Observable<Progress> {
  const { maxSize, start, stages, timeLimit, evaluations, generations } = settings;
  const { template, grammar, group } = settings;
  const {
    algorithm = template === undefined ? (grammar === undefined ? 'discovery' : 'grammar') : 'template',
  } = settings;
  if (template === undefined && (algorithm === 'template' || (settings.params ?? settings.perGroup)))
    throw new FieldError('the options', 'template', 'must be given, for its parameters to be fitted.');
  if (algorithm === 'gsgp')
    throw new InputError(
      'The algorithm gsgp gives no formula, so it has a function of its own. Call `fitSemantic`.',
    );
  const { seed, signal, startedAt = 0, choose, checkpointFile, checkpointInterval, resume, from } = settings;
  const { offload = host.isPage && !stages, worker = builtInWorker } = settings;
  const { islands: count, migration, cluster } = settings;
  if (migration && !count)
    throw new FieldError('the options', 'islands', 'must be given for anything to migrate.');
  const isDefault = (timeLimit ?? evaluations ?? generations) === undefined;
  const budget = isDefault
    ? { evaluations: (count ?? 1) * defaultEvaluations(split.train.rows) }
    : { evaluations, generations };
  const { name, options: wished } = namedSearch(algorithm, settings);
  const patience = isDefault ? DEFAULT_PATIENCE[name] : undefined;
  const options = { ...wished, ...(patience && { patience }), ...(settings.perGroup && { group }) };
  const knowledge = knowledgeIn(settings, split);
  // Refitting would undo the shrinkage that FFX rests on, and reshaping would leave a user's language.
  const tidy =
    name === 'ffx' ? ('simplify' as const) : settings.grammar === undefined || ('numbers' as const);
  const finishing = {
    tidy,
    shrink: name === 'discovery',
    probability: settings.probability,
    choose,
    maxSize,
    start,
    timeLimit,
    searchRows: name === 'template' ? TEMPLATE_ROWS : SEARCH_ROWS,
  };
  const swapped = stages && discovery(options, stages);
  const single = swapped
    ? knowledge
      ? informed(swapped, knowledge)
      : swapped
    : algorithmOf({ name, options, knowledge });
  return regress(count ? islands(single, { count, ...migration }) : single, split, {
    ...{ ...budget, ...finishing, seed, offload, signal, startedAt },
    ...{ checkpointFile, checkpointInterval, resume, from, cluster },
    threads: threadsFor(settings),
    worker: stages ? undefined : worker,
  }).pipe(
    offload
      ? finishedElsewhere({ split, search: { name, options, knowledge }, finishing }, worker, startedAt)
      : identity,
  );
}

/** The folds come first, and each gets an equal part of a time limit. */
function validatedSearch(split: Split, settings: Settings, folds: number): Observable<Progress> {
  const { timeLimit, seed, signal, startedAt = 0 } = settings;
  const unsubscribed = new AbortController();
  const stop = AbortSignal.any([unsubscribed.signal, ...(signal ? [signal] : [])]);
  async function learn(train: Problem, fold: number): Promise<Tree> {
    const part = {
      ...settings,
      signal: stop,
      checkpointFile: undefined,
      resume: undefined,
      from: undefined,
      timeLimit: timeLimit && (timeLimit * (fold + 1)) / (folds + 1),
      startedAt,
    };
    const { front, formula } = await resultOf(search({ train, leftOut: 0 }, part));
    return (front.find((member) => member.formula === formula) as ScoredFormula).model.tree;
  }
  const validation = crossValidate(split.train, { folds, seed }, learn).then((scores) =>
    stop.aborted ? undefined : scores,
  );
  return from(validation).pipe(
    switchMap((crossValidation) =>
      search(split, settings).pipe(
        map((progress) => {
          const { result } = progress;
          return Object.assign(progress, { result: () => Object.assign(result(), { crossValidation }) });
        }),
      ),
    ),
    finalize(() => unsubscribed.abort()),
  );
}

/**
 * The search of `fit` as a cold Observable, with one item for each generation. Unsubscribing stops it.
 *
 * @example fitStream(table).pipe(auditTime(100)).subscribe(({ best }) => show(best.formula));
 */
export const fitStream = (table: Table, options: FitOptions = {}): Observable<Progress> =>
  defer(() => {
    const decoded = decode(fitOptions, options, 'the options');
    const { stages, offload, folds, startedAt = performance.now() } = decoded;
    assertApart(decoded);
    if (stages && offload)
      throw new InputError('Stages run on the calling thread, so "offload" must be off.');
    const [split, settings] = withTable(frameOf(table), { ...decoded, startedAt });
    return folds ? validatedSearch(split, settings, folds) : search(split, settings);
  });

/**
 * Finds a short formula for one column of a table, from the others.
 *
 * @example const { formula, model } = await fit(rows, { target: 'period', timeLimit: 5 });
 */
export const fit = (table: Table, options?: FitOptions): Promise<FitResult> =>
  resultOf(fitStream(table, options));

import * as t from 'io-ts';
import { asapScheduler, defer, from, map, mergeMap, type Observable, observeOn, switchMap } from 'rxjs';
import { finite, satisfying, wholeNumber } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';
import { FieldError } from '../validation/field-error.js';
import {
  type Budget,
  budgetCodec,
  type Configuration,
  configurationCodec,
  located,
  type ProblemPlan,
  plannedProblem,
  resolved,
} from './runs/plan.js';
import { type RunRecord, recorder } from './runs/record.js';
import { inSession, type SessionOptions, sessionOptions } from './runs/session.js';
import { algorithmFor } from './runs/trial.js';

const MOST_SEEDS = 10_000;
const list = satisfying<readonly unknown[]>(
  'a list of at least one',
  (value) => Array.isArray(value) && value.length > 0,
);

const planCodec = t.intersection([
  t.type({ problems: list, configurations: list }),
  t.partial({
    seeds: wholeNumber(1, MOST_SEEDS),
    budget: budgetCodec,
    success: finite,
  }),
]);

export interface ExperimentPlan {
  readonly problems: readonly ProblemPlan[];
  /** The others are compared with the first. */
  readonly configurations: readonly Configuration[];
  /** The seeds run from 1 to this; 20 by default. */
  readonly seeds?: number;
  readonly budget?: Budget;
  /** For `summarise`. */
  readonly success?: number;
}

export interface ExperimentProgress {
  readonly run: RunRecord;
  /** The run's place in the plan. */
  readonly index: number;
  readonly finished: number;
  readonly total: number;
}

function assertDistinct(items: readonly { readonly name: string }[], field: string): void {
  const twin = items.find(({ name }, at) => items.findIndex((other) => other.name === name) < at);
  if (twin)
    throw new FieldError('the plan', field, `has two named "${twin.name}". Give each a "name" of its own.`);
}

async function checked(plan: ExperimentPlan) {
  const { seeds = 20, budget, ...given } = decode(planCodec, plan, 'the plan');
  const subjectOf = (at: number) => `configuration ${at + 1} of the plan`;
  const problems = given.problems.map((problem, at) =>
    plannedProblem(problem, `problem ${at + 1} of the plan`),
  );
  const configurations = given.configurations.map((each, at) =>
    resolved(decode(configurationCodec, each, subjectOf(at)), budget, subjectOf(at)),
  );
  assertDistinct(problems, 'problems');
  assertDistinct(configurations, 'configurations');
  for (const split of problems.map(({ splitFor }) => splitFor(1)))
    for (const [at, configuration] of configurations.entries())
      await algorithmFor({ split, configuration }).catch((error) =>
        Promise.reject(located(subjectOf(at), error)),
      );
  // Seeds come last, so an experiment that is cut short is still balanced.
  return Array.from({ length: seeds }, (_, at) =>
    problems.flatMap((problem) =>
      configurations.map((configuration) => ({ problem, configuration, seed: at + 1 })),
    ),
  ).flat();
}

/**
 * Runs every configuration on every problem with every seed, and emits each run as it ends. A run that fails has an
 * `error`, and the rest go on. Unsubscribing ends the workers.
 *
 * @example const runs = await lastValueFrom(experiment(plan).pipe(map(({ run }) => run), toArray()));
 */
export const experiment = (
  plan: ExperimentPlan,
  options: SessionOptions = {},
): Observable<ExperimentProgress> =>
  defer(() => {
    const { earlier } = decode(sessionOptions, options, 'the options');
    const all = (runs: Awaited<ReturnType<typeof checked>>) =>
      inSession(options, (session, concurrency) => {
        const recordOf = recorder(session, earlier);
        return from(runs).pipe(
          mergeMap(
            ({ problem: { name, splitFor }, configuration, seed }, index) =>
              recordOf(name, { split: splitFor(seed), configuration, seed }).pipe(
                observeOn(asapScheduler),
                map((run) => ({ run, index })),
              ),
            concurrency,
          ),
          map((done, before) => ({ ...done, finished: before + 1, total: runs.length })),
        );
      });
    return from(checked(plan)).pipe(switchMap(all));
  });

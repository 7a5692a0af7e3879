import * as t from 'io-ts';
import { defer, map, type Observable, switchMap, tap } from 'rxjs';
import { callable, oneOf } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import {
  budgetCodec,
  configurationCodec,
  located,
  type ProblemPlan,
  plannedProblem,
  resolved,
} from '../runs/plan.js';
import { type RunRecord, recorder } from '../runs/record.js';
import { inSession, sessionOptions } from '../runs/session.js';
import { algorithmFor } from '../runs/trial.js';
import { axisOf, pointAt, type Setting, settingAt } from './parameters.js';
import { explained, parametersField, type TuningStep, tune, tuningFields } from './tune.js';

const planCodec = t.intersection([
  t.type({ ...parametersField, problem: t.unknown, configuration: configurationCodec }),
  t.partial({
    ...tuningFields,
    budget: budgetCodec,
    measure: oneOf(['testRmse', 'trainRmse', 'evaluations', 'seconds']),
  }),
]);

const optionsCodec = t.partial({
  ...sessionOptions.props,
  /** Called with each run as it ends. */
  onRun: callable<(run: RunRecord) => void>(),
});

export type TuningPlan = t.TypeOf<typeof planCodec> & { readonly problem: ProblemPlan };

/** Tunes the options of an algorithm on one problem, for the lowest `measure`: the test RMSE by default. */
export const tuneAlgorithm = (
  plan: TuningPlan,
  options: t.TypeOf<typeof optionsCodec> = {},
): Observable<TuningStep> =>
  defer(async () => {
    const {
      problem: wished,
      configuration: given,
      budget,
      measure = 'testRmse',
      ...tuning
    } = decode(planCodec, plan, 'the plan');
    const { earlier, onRun } = decode(optionsCodec, options, 'the options');
    const { name, splitFor } = plannedProblem(wished, 'the problem of the plan');
    const base = resolved(given, budget, 'the configuration of the plan');
    const configured = (setting: Setting) => ({ ...base, options: { ...base.options, ...setting } });
    const axes = Object.entries(tuning.parameters).map(([parameter, range]) => axisOf(parameter, range));
    const levels = Math.max(2, ...axes.map((axis) => axis.levels ?? 0));
    // This meets both ends of every range, a number between them that is not whole, and every level.
    for (const place of [
      Math.SQRT1_2,
      ...Array.from({ length: levels }, (_, level) => level / (levels - 1)),
    ]) {
      const configuration = configured(
        settingAt(
          axes,
          pointAt(
            axes,
            axes.map(() => place),
          ),
        ),
      );
      await algorithmFor({ split: splitFor(1), configuration }).catch((error) =>
        Promise.reject(located('the parameters of the plan', error)),
      );
    }
    return inSession(options, (session, concurrency) => {
      const recordOf = recorder(session, earlier);
      let failure: string | undefined;
      const response = (setting: Setting, seed: number) =>
        recordOf(name, { split: splitFor(seed), configuration: configured(setting), seed }).pipe(
          tap(onRun),
          map((run) => {
            failure ??= run.error;
            return run[measure] ?? Number.NaN;
          }),
        );
      return tune(response, { ...tuning, concurrency }).pipe(explained(() => failure));
    });
  }).pipe(switchMap((steps) => steps));

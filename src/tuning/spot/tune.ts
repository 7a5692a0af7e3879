import * as t from 'io-ts';
import {
  asyncScheduler,
  catchError,
  defer,
  EMPTY,
  expand,
  from,
  type MonoTypeOperatorFunction,
  map,
  mergeMap,
  type Observable,
  type ObservableInput,
  observeOn,
  throwError,
  toArray,
} from 'rxjs';
import { branch } from '../../random/mix.js';
import { DEFAULT_SEED, Random } from '../../random/random.js';
import { callable, keyOf, satisfying, wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { FieldError } from '../../validation/field-error.js';
import { InputError, shown } from '../../validation/input-error.js';
import type { Observations, Point } from '../statistics/linear-model.js';
import {
  type Axis,
  axisOf,
  latinHypercube,
  type Parameter,
  pointAt,
  type Setting,
  settingAt,
} from './parameters.js';
import { promisingPoints, SURROGATES } from './surrogate.js';

const MOST_PARAMETERS = 20;
const MOST_RUNS = 2000;

export const tuningFields = {
  surrogate: keyOf(SURROGATES),
  initialPoints: wholeNumber(2, MOST_RUNS),
  initialRepeats: wholeNumber(1),
  maxRepeats: wholeNumber(1),
  runs: wholeNumber(2, MOST_RUNS),
  oldPoints: wholeNumber(0),
  newPoints: wholeNumber(1),
  surrogateEvaluations: wholeNumber(1, 1e6),
  seed: wholeNumber(0),
};

export const parametersField = {
  parameters: satisfying<Readonly<Record<string, Parameter>>>(
    `an object of 1 to ${MOST_PARAMETERS} names and their ranges`,
    (given) =>
      t.UnknownRecord.is(given) &&
      Object.keys(given).length > 0 &&
      Object.keys(given).length <= MOST_PARAMETERS,
  ),
};

const tuningOptions = t.intersection([
  t.type(parametersField),
  t.partial({ ...tuningFields, concurrency: wholeNumber(1) }),
]);

export type TuningOptions = t.TypeOf<typeof tuningOptions>;

/** The value to minimise, now or later. The nth repeat of every setting gets the same seed. NaN is a failure. */
export type Response = (setting: Setting, seed: number) => number | ObservableInput<number>;

export interface TuningRun {
  readonly step: number;
  readonly setting: Setting;
  readonly point: Point;
  readonly seed: number;
  readonly value: number;
}

export interface Standing {
  readonly setting: Setting;
  readonly point: Point;
  readonly mean: number;
  readonly repeats: number;
  /** The repeats that gave no finite number. */
  readonly failures: number;
}

export interface TuningStep {
  /** The first design is step 0. */
  readonly step: number;
  /** All so far. */
  readonly runs: readonly TuningRun[];
  /** A setting takes this place with a lower mean over at least as many repeats. */
  readonly best: Standing;
  readonly axes: readonly Axis[];
}

const ALL_FAILED = 'No run of the first design gave a finite number.';

/** Adds the first failure's cause, if all runs fail. */
export const explained = <T>(firstFailure: () => string | undefined): MonoTypeOperatorFunction<T> =>
  catchError((error) =>
    throwError(() =>
      error?.message === ALL_FAILED && firstFailure()
        ? new InputError(`${ALL_FAILED} The first failed: ${firstFailure()}`)
        : error,
    ),
  );

/** A failure counts as the worst value seen, so that the surrogate steers away from it. */
export function observationsOf({ runs, axes }: Pick<TuningStep, 'runs' | 'axes'>): Observations {
  const finite = runs.map(({ value }) => value).filter(Number.isFinite);
  if (finite.length === 0) throw new InputError(ALL_FAILED);
  const worst = Math.max(...finite);
  return {
    factors: axes,
    points: runs.map(({ point }) => point),
    values: runs.map(({ value }) => (Number.isFinite(value) ? value : worst)),
  };
}

export function measured(response: Response, setting: Setting, runSeed: number): Observable<number> {
  const value = response(setting, runSeed);
  return from(typeof value === 'object' && value !== null ? value : [value]).pipe(
    map((found) => {
      if (typeof found === 'number') return found;
      throw new InputError(`The function to tune must give a number, not ${shown(found)}.`);
    }),
  );
}

/** The lowest mean first. */
function standingsOf(runs: readonly TuningRun[], axes: readonly Axis[]): Standing[] {
  const { values } = observationsOf({ runs, axes });
  return Array.from(Map.groupBy(runs.keys(), (at) => `${runs[at].point}`).values(), (own) => ({
    setting: runs[own[0]].setting,
    point: runs[own[0]].point,
    mean: own.reduce((sum, at) => sum + values[at], 0) / own.length,
    repeats: own.length,
    failures: own.filter((at) => !Number.isFinite(runs[at].value)).length,
  })).sort((a, b) => a.mean - b.mean || a.failures / a.repeats - b.failures / b.repeats);
}

/**
 * Sequential parameter optimisation (Bartz-Beielstein, Lasarczyk and Preuss 2005), with one item for each step. The defaults are
 * 10 `initialPoints` with 2 `initialRepeats`, 5 `maxRepeats`, 100 `runs`, 3 `oldPoints`, 1 of `newPoints` and 1,000 `surrogateEvaluations`.
 *
 * @example tune(({ rate }, seed) => train(rate, seed), { parameters: { rate: { low: 1e-4, high: 1, log: true } } })
 */
export const tune = (response: Response, options: TuningOptions): Observable<TuningStep> =>
  defer(() => {
    decode(callable(), response, 'the function to tune');
    const given = decode(tuningOptions, options, 'the plan');
    const {
      initialPoints = 10,
      initialRepeats = 2,
      maxRepeats = 5,
      runs: budget = 100,
      oldPoints = 3,
      newPoints = 1,
    } = given;
    const {
      surrogate = 'kriging',
      surrogateEvaluations = 1000,
      seed = DEFAULT_SEED,
      concurrency = 1,
    } = given;
    if (budget < initialPoints * initialRepeats)
      throw new FieldError(
        'the plan',
        'runs',
        `must be at least the ${initialPoints * initialRepeats} of the first design, not ${budget}.`,
      );
    if (maxRepeats < initialRepeats)
      throw new FieldError(
        'the plan',
        'maxRepeats',
        `must be at least the ${initialRepeats} of "initialRepeats", not ${maxRepeats}.`,
      );
    const axes = Object.entries(given.parameters).map(([name, parameter]) => axisOf(name, parameter));

    /** Runs each point once, and in that order whatever the concurrency. */
    function after(last: TuningStep | undefined, points: readonly Point[]): Observable<TuningStep> {
      const [earlier, step] = last ? [last.runs, last.step + 1] : [[], 0];
      const all = [...earlier.map(({ point }) => point), ...points].map(String);
      const planned = points.slice(0, budget - earlier.length).map((point, at) => {
        const repeat = all.slice(0, earlier.length + at).filter((key) => key === `${point}`).length;
        return { step, point, setting: settingAt(axes, point), seed: seed + repeat };
      });
      return from(planned).pipe(
        mergeMap(
          (run, at) =>
            measured(response, run.setting, run.seed).pipe(map((value) => ({ at, run: { ...run, value } }))),
          concurrency,
        ),
        toArray(),
        map((done) => {
          const runs = [...earlier, ...done.sort((a, b) => a.at - b.at).map(({ run }) => run)];
          const standings = standingsOf(runs, axes);
          const least = standings.find(({ point }) => `${point}` === `${last?.best.point}`)?.repeats ?? 0;
          return {
            step,
            runs,
            axes,
            best: standings.find(
              ({ repeats, failures }) => failures < repeats && repeats >= Math.min(least, maxRepeats),
            ) as Standing,
          };
        }),
        observeOn(asyncScheduler),
      );
    }

    function next(last: TuningStep): Observable<TuningStep> {
      if (last.runs.length >= budget) return EMPTY;
      const step = last.step + 1;
      const random = new Random(branch(seed, step));
      const standings = standingsOf(last.runs, axes);
      const model = SURROGATES[surrogate](observationsOf(last), random.split());
      const fresh = promisingPoints(
        model,
        axes,
        standings.map(({ point }) => point),
        surrogateEvaluations,
        random,
      ).slice(0, newPoints);
      const old = [last.best, ...standings.filter(({ point }) => `${point}` !== `${last.best.point}`)]
        .slice(0, oldPoints)
        .filter(({ repeats }) => repeats < maxRepeats)
        .map(({ point }) => point);
      const repeats = Math.min(initialRepeats + step, maxRepeats);
      const points = [...old, ...fresh.flatMap((point) => Array<Point>(repeats).fill(point))];
      return points.length > 0 ? after(last, points) : EMPTY;
    }

    const design = latinHypercube(initialPoints, axes.length, new Random(branch(seed, 0))).map((places) =>
      pointAt(axes, places),
    );
    return after(
      undefined,
      [...new Map(design.map((point) => [`${point}`, point])).values()].flatMap((point) =>
        Array<Point>(initialRepeats).fill(point),
      ),
    ).pipe(expand(next));
  });

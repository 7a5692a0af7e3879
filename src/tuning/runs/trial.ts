import { lastValueFrom, tap } from 'rxjs';
import { builtIn } from '../../algorithms/built-in.js';
import type { Progress } from '../../algorithms/progress.js';
import { regress } from '../../algorithms/regress.js';
import type { Split } from '../../data/split.js';
import type { Algorithm } from '../../streams/algorithm.js';
import { didYouMean, InputError } from '../../validation/input-error.js';
import type { Resolved } from './plan.js';

/** One run, as plain data. */
export interface Trial {
  readonly split: Split;
  readonly configuration: Resolved;
  readonly seed: number;
}

/** An R² is null if the formula is undefined on a row. */
export interface Findings {
  readonly formula: string;
  readonly size: number;
  readonly trainR2: number | null;
  readonly testR2: number | null;
  readonly trainRmse: number | null;
  readonly testRmse: number | null;
  readonly generations: number;
  readonly evaluations: number;
  readonly seconds: number;
  readonly stopReason?: string;
  /** What the algorithm made of its options. */
  readonly settings: object;
  /** The generations in which the best fitness fell, and the last. */
  readonly history: readonly { generation: number; evaluations: number; seconds: number; fitness: number }[];
}

type Maker = (options: object) => Algorithm;

/** With the members of each object that it exports, such as what `serve` returned. */
export async function exportsOf(url: string): Promise<Record<string, unknown>> {
  const exported = await import(url).catch((cause) => {
    throw new InputError(`Cannot load the module. ${cause.message}`, { cause });
  });
  return Object.assign({}, ...Object.values(exported), exported);
}

export const functionIn = async <F>(url: string, name: string): Promise<F> =>
  named(await exportsOf(url), name);

export const makerOf = async (name: string, module?: string): Promise<Maker> =>
  module === undefined ? named(builtIn, name) : functionIn(module, name);

function named<F>(all: Record<string, unknown>, name: string): F {
  const names = Object.keys(all).filter((each) => typeof all[each] === 'function');
  if (names.includes(name)) return all[name] as F;
  throw new InputError(`There is no "${name}" among ${names.join(', ')}.${didYouMean(name, names)}`);
}

/** It refuses options, and a space, that do not suit the rows. */
export async function algorithmFor({
  split,
  configuration: { module, algorithm: name, options },
}: Omit<Trial, 'seed'>): Promise<Algorithm> {
  const make = await makerOf(name, module);
  const algorithm = await Promise.try(make, options).catch((cause) => {
    throw module === undefined || cause instanceof InputError
      ? cause
      : new InputError(`"${name}" failed: ${cause?.message ?? cause}`, { cause });
  });
  if (!('vocabulary' in Object(algorithm?.space?.(split.train))))
    throw new InputError(`"${name}" must give an algorithm whose genomes are formulas.`);
  return algorithm;
}

/** Runs on this thread alone. */
export async function runTrial(trial: Trial): Promise<Findings> {
  const { budget, tidy, choose } = trial.configuration;
  const algorithm = await algorithmFor(trial);
  const history: Findings['history'][number][] = [];
  const record = ({ generation, evaluations, seconds, snapshot, stopReason }: Progress) => {
    const fitness = snapshot?.best.fitness[0] ?? 0;
    if (stopReason || fitness !== history.at(-1)?.fitness)
      history.push({ generation, evaluations, seconds, fitness });
  };
  const last = await lastValueFrom(
    regress(algorithm, trial.split, { ...budget, tidy, choose, seed: trial.seed }).pipe(tap(record)),
  );
  const { formula, size, train, test, generations, evaluations, seconds, stopReason } = last.result();
  const { populationSize, poolSize, newcomers, offspringSelection, settings } = algorithm;
  const { limits, functions, loss } = algorithm.space(trial.split.train);
  return {
    ...{
      formula,
      size,
      trainR2: train.r2,
      testR2: test?.r2 ?? null,
      trainRmse: train.rmse,
      testRmse: test?.rmse ?? null,
    },
    ...{ generations, evaluations, seconds, stopReason, history },
    settings: {
      populationSize,
      poolSize,
      newcomers,
      offspringSelection,
      ...limits,
      symbols: functions.map(({ name }) => name),
      loss: loss.name,
      ...settings,
    },
  };
}

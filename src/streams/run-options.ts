import * as t from 'io-ts';
import {
  abortSignal,
  fraction,
  positive,
  satisfying,
  text,
  trueOrFalse,
  wholeNumber,
} from '../validation/codecs.js';
import type { Cluster } from './cluster.js';
import type { WorkerSource } from './host/host.js';
import { isState, type State } from './state.js';

const MAX_THREADS = 256;
const MAX_POPULATION = 1_000_000;

/** The options that every way of starting a run shares. */
export const runFields = {
  seed: wholeNumber(0),
  generations: wholeNumber(0),
  evaluations: wholeNumber(1),
  timeLimit: positive,
  signal: abortSignal,
  threads: wholeNumber(1, MAX_THREADS),
  offload: trueOrFalse,
  checkpointFile: text,
  checkpointInterval: wholeNumber(1),
  resume: text,
};

export const sizeFields = {
  populationSize: wholeNumber(1, MAX_POPULATION),
  poolSize: wholeNumber(1, MAX_POPULATION),
};

export const algorithmSettings = t.partial({
  ...sizeFields,
  newcomers: wholeNumber(0, MAX_POPULATION),
  offspringSelection: t.partial({ successRatio: fraction, maxPressure: positive }),
});

export const workerSource = satisfying<WorkerSource>(
  'a URL or a function that makes a Worker',
  (value) => value instanceof URL || typeof value === 'function',
);

export const clusterField = satisfying<Cluster>(
  'what `redisCluster` gives',
  (value) => typeof Object(value).open === 'function',
);

export const evolveOptions = t.partial({
  cluster: clusterField,
  ...runFields,
  problem: t.unknown,
  from: satisfying('the `state` of a snapshot', isState),
  countOperators: trueOrFalse,
  worker: workerSource,
});

export interface RunOptions<G, P> {
  readonly problem: P;
  /** 1 by default. Under a budget of work, a seed gives one result on any number of threads. */
  readonly seed?: number;
  /** The last generation to make. Without any limit, the run goes on until you unsubscribe. */
  readonly generations?: number;
  /** A budget of passes over the training rows, those of tuning included. */
  readonly evaluations?: number;
  /** Seconds from subscribing. It cuts a generation short, as the `signal` does. */
  readonly timeLimit?: number;
  readonly signal?: AbortSignal;
  /** A state to go on from. Budgets of work still count from the run's start. */
  readonly from?: State<G>;
  /** In Node, a file that keeps the latest state: every two seconds, and however the run ends. */
  readonly checkpointFile?: string;
  /** Saves every so many generations instead. */
  readonly checkpointInterval?: number;
  /** Such a file to go on from. It must be of the same problem, algorithm and seed. */
  readonly resume?: string;
  /** Measures each variation operator's uses and successes, for `operatorSuccess`. */
  readonly countOperators?: boolean;
  /** The module that serves the algorithm. Without it, the run stays on the calling thread. */
  readonly worker?: WorkerSource;
  /** Other machines, for the `islands` of the algorithm to live on. */
  readonly cluster?: Cluster;
  /** How many threads breed; by default one for each core. */
  readonly threads?: number;
  /** Leaves all breeding to workers, even while they start, so that the calling thread stays idle. On by default in a page. */
  readonly offload?: boolean;
}

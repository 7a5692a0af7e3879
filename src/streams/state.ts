import type { Precision } from '../math/float.js';
import type { Individual } from '../operators/individual.js';
import type { Measurements } from './measurements.js';

/** All that a run carries from one generation to the next. It is plain, immutable data. */
export interface State<G = unknown> {
  /** The last generation made. The first population is generation 0, and before it comes −1. */
  readonly generation: number;
  readonly population: readonly Individual<G>[];
  /** For each size, the best individual ever seen if it beats all smaller ones; the smallest first. */
  readonly front: readonly Individual<G>[];
  /** The budget spent. */
  readonly evaluations: number;
  /** The slots tried, filled or not. */
  readonly slots: number;
  readonly precision: Precision;
  /** Under offspring selection, the last generation's tries for each member of the population; else 0. */
  readonly selectionPressure: number;
  /** What the last generation's stages measured, on all threads. */
  readonly measurements: Measurements;
  /** The last generation in which the best first objective fell by more than a thousandth. */
  readonly improvedAt: number;
  /** What the best first objective fell to then. */
  readonly improvedTo: number;
  /** The same for the population alone, by a hundredth, since the generation in which it was created. */
  readonly epoch: { readonly startedAt: number; readonly improvedAt: number; readonly improvedTo: number };
  /** The population's mean size, averaged over the generations. */
  readonly meanSize: number;
  /** With `islands`, the state of each. The other fields then sum them up. */
  readonly islands?: readonly State<G>[];
}

export interface Snapshot<G = unknown> extends State<G> {
  /** The best individual that the run has seen, in the population or not. */
  readonly best: Individual<G>;
  /** Only on the last snapshot: `generations`, `evaluations`, `timelimit`, `aborted`, `pressure`, `failed`, or the algorithm's own. */
  readonly stopReason?: string;
  /** The generation of the checkpoint that the run went on from. */
  readonly resumedFrom?: number;
  /** Why the last checkpoint could not be written. */
  readonly checkpointFailure?: string;
  /** Where to resume: the state after the last generation that was not cut short. */
  readonly state: State<G>;
}

export const isState = <G>(value: unknown): value is State<G> =>
  typeof value === 'object' &&
  value !== null &&
  Object.keys(initialState(64)).every((field) => field in value);

export const initialState = <G>(precision: Precision): State<G> => ({
  generation: -1,
  population: [],
  front: [],
  evaluations: 0,
  slots: 0,
  selectionPressure: 0,
  measurements: {},
  precision,
  improvedAt: 0,
  improvedTo: Infinity,
  epoch: { startedAt: 0, improvedAt: 0, improvedTo: Infinity },
  meanSize: 0,
});

export const bestOf = <G>({ front }: State<G>): Individual<G> => front[front.length - 1];

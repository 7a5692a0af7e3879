import type { OperatorFunction } from 'rxjs';
import type { Precision } from '../math/float.js';
import type { Key } from '../random/mix.js';
import type { Fitness, Individual, Population } from './individual.js';

/** What an operator may know of the run, and the account of its slot. Call its methods on it. */
export interface Context<S = unknown> {
  readonly space: S;
  /** The slot's place in its generation. */
  readonly index: number;
  readonly generation: number;
  readonly precision: Precision;
  /** The parents. It is one object throughout a generation, so it can key a cache. */
  readonly population: Population;
  /** A child of this size whose first objective is above this can enter neither population nor front. */
  survivalBound(size: number): number;
  /** Charges the budget, whether or not the candidate lives. A pass over all rows costs 1. */
  spend(evaluations: number): void;
  /** Says that 32 bits are no longer enough. The run goes on in 64 after this generation. */
  demand64Bits(): void;
  /** Records a number, for the snapshot's summary of this generation and for the child's origin. */
  measure(name: string, value: number): void;
  /** Counts a use of a variation operator. The stages call it. */
  applied(operator: string): void;
  /** True while offspring selection fills up its pool, when `accept` lets every child through. */
  readonly acceptsAll: boolean;
  /** True while the members are scored again in 64 bits, when their old fitness no longer holds. */
  readonly isRescoring: boolean;
}

interface Stage<Name, S> {
  readonly stage: Name;
  readonly context: Context<S>;
  /** The source of the next stage's random numbers. */
  readonly key: Key;
}

/** A place for one offspring. */
export interface Slot<G, S> extends Stage<'slot', S> {
  /**
   * A genome that needs no parents, such as one of the first generation. It passes through
   * selection, variation and acceptance untouched, so one recipe scores every genome of a run.
   */
  readonly newcomer: G | undefined;
}

interface Bred<Name, G, S> extends Stage<Name, S> {
  /** The root parent and then the donor, if any. A newcomer has none. */
  readonly parents: readonly Individual<G>[];
  readonly genome: G;
  readonly operators: readonly string[];
}

/** Its genome is still the root parent's. */
export type Parents<G, S> = Bred<'parents', G, S>;
export type Child<G, S> = Bred<'child', G, S>;
export interface Scored<G, S> extends Bred<'scored', G, S> {
  readonly fitness: Fitness;
  readonly errors?: Float64Array;
}

/** Turns a stream of empty slots into a stream of accepted offspring. */
export type Recipe<G, S> = OperatorFunction<Slot<G, S>, Scored<G, S>>;

export const isNewcomer = ({ parents }: Pick<Bred<string, unknown, unknown>, 'parents'>): boolean =>
  parents.length === 0;

/** The same slot's context for an operator of another space, such as that of a genome's parts. */
export const within = <S>(context: Context<unknown>, space: S): Context<S> =>
  new Proxy(context as Context<S>, {
    get(target, name: keyof Context) {
      const value = name === 'space' ? space : target[name];
      return typeof value === 'function' ? value.bind(target) : value;
    },
  });

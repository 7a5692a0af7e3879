import { none, some } from '#option';
import type { Precision } from '../math/float.js';
import type { Context, Scored } from '../operators/candidate.js';
import type { Individual, Population } from '../operators/individual.js';
import { errorToBeat } from '../operators/pareto/staircase.js';
import type { Space } from '../operators/space.js';
import { branch } from '../random/mix.js';
import { InputError } from '../validation/input-error.js';
import { OPERATOR_PREFIX } from './measurements.js';
import type { Outcome, Round } from './round.js';

/** A slot that spends nothing costs this, or a recipe that drops every child would never use up its budget. */
const LEAST_COST = 1 / 64;

/** A slot's context. It records beside the stream, so that a dropped candidate still has its cost. */
export class SlotAccount<G, S extends Space<G>> implements Context<S> {
  readonly generation: number;
  readonly precision: Precision;
  readonly acceptsAll: boolean;
  #cost = 0;
  #demands64Bits = false;
  #readings: [string, number][] | undefined;
  #operators: string[] | undefined;
  #children: Scored<G, S>[] | undefined;

  constructor(
    readonly space: S,
    readonly round: Round<G>,
    readonly population: Population,
    readonly index: number,
  ) {
    this.generation = round.generation;
    this.precision = round.precision;
    this.acceptsAll = round.purpose === 'fill';
  }

  get isRescoring(): boolean {
    return this.round.purpose === 'rescore';
  }

  survivalBound(size: number): number {
    return Math.max(errorToBeat(this.round.bound, size), errorToBeat(this.round.front, size));
  }

  spend(evaluations: number): void {
    this.#cost += evaluations;
  }

  demand64Bits(): void {
    this.#demands64Bits = true;
  }

  measure(name: string, value: number): void {
    this.#readings ??= [];
    this.#readings.push([name, value]);
  }

  applied(operator: string): void {
    if (!this.round.countOperators) return;
    this.#operators ??= [];
    this.#operators.push(operator);
  }

  receive(child: Scored<G, S>): void {
    if (!child.fitness)
      throw new InputError('A child left the recipe without a fitness. Add an `evaluate` stage.');
    if (this.#children) this.#children.push(child);
    else this.#children = [child];
  }

  close(): Outcome<G> {
    const children = this.#children;
    // A stage may delay candidates, so siblings are ordered by key, not by arrival.
    if (children && children.length > 1) children.sort((a, b) => a.key - b.key);
    const offspring = children ? some(children.map(this.#individual, this)) : none;
    if (this.#operators) this.#measureOperators(this.#operators);
    return {
      cost: this.#cost || LEAST_COST,
      demands64Bits: this.#demands64Bits,
      readings: this.#readings,
      offspring,
    };
  }

  /** A use of an operator succeeds if its child leaves the recipe, better than its root parent. */
  #measureOperators(uses: readonly string[]): void {
    const credited = (this.#children ?? [])
      .filter(({ fitness, parents }) => fitness[0] < parents[0]?.fitness[0])
      .flatMap(({ operators }) => operators);
    for (const operator of uses) {
      const at = credited.indexOf(operator);
      if (at >= 0) credited.splice(at, 1);
      this.measure(OPERATOR_PREFIX + operator, Number(at >= 0));
    }
  }

  #individual(
    { key, genome, fitness, errors, operators, parents }: Scored<G, S>,
    sibling: number,
  ): Individual<G> {
    const former = this.isRescoring ? this.round.members[this.index] : undefined;
    return {
      id: former?.id ?? branch(key, sibling),
      genome,
      fitness,
      errors,
      size: this.space.size(genome),
      hash: this.space.hash(genome),
      born: former?.born ?? this.generation,
      origin: former?.origin ?? {
        operators,
        parents: parents.map(({ id }) => id),
        measurements: this.#readings && Object.fromEntries(this.#readings),
      },
    };
  }
}

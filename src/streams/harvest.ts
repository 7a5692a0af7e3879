import { endWith, filter, ignoreElements, type Observable, takeUntil, takeWhile, tap } from 'rxjs';
import { isSome } from '#option';
import type { Individual } from '../operators/individual.js';
import type { Dispatcher } from './fan-out.js';
import { type Summary, summarise } from './measurements.js';
import type { Outcome, Round } from './round.js';

export interface Source<G> {
  readonly dispatch: Dispatcher<G>;
  readonly budget: number;
  /** Emits when the run must end at once, and again for each later subscriber. */
  readonly interruption: Observable<unknown>;
}

/** What the rounds of one generation have yielded so far. */
export class Harvest<G> {
  readonly offspring: Individual<G>[] = [];
  readonly measurements = new Map<string, Summary>();
  slots = 0;
  demands64Bits = false;
  /** False once the budget or an interruption has cut a round short. */
  isWhole = true;

  constructor(
    readonly source: Source<G>,
    /** The budget spent since the run began. */
    public evaluations: number,
  ) {}

  /**
   * Adds a round's outcomes, up to `quota` offspring, and emits itself. The budget is spent in slot
   * order, so it runs out at the same slot on any number of threads.
   */
  reap(round: Round<G>, quota = Infinity): Observable<this> {
    const { dispatch, budget, interruption } = this.source;
    // A run has to end with a best individual, so nothing stops it before it has one.
    const mayStop = () => round.members.length + this.offspring.length > 0;
    const wantsMore = () => this.offspring.length < quota && !(this.evaluations >= budget && mayStop());
    const lastSlot = this.slots + round.slots;
    let isInterrupted = false;
    const interrupted = interruption.pipe(
      tap(() => {
        isInterrupted = true;
      }),
      filter(mayStop),
    );
    return dispatch(round).pipe(
      tap((outcomes) => {
        for (let index = 0; index < outcomes.length && wantsMore(); index++) this.#add(outcomes[index]);
      }),
      takeUntil(interrupted),
      takeWhile(() => wantsMore() && !(isInterrupted && mayStop())),
      ignoreElements(),
      tap({
        complete: () => {
          this.isWhole &&= this.slots === lastSlot || this.offspring.length >= quota;
        },
      }),
      endWith(this),
    );
  }

  #add({ cost, demands64Bits, readings, offspring }: Outcome<G>): void {
    this.slots++;
    this.evaluations += cost;
    this.demands64Bits ||= demands64Bits;
    if (readings) summarise(readings, this.measurements);
    if (isSome(offspring)) for (const child of offspring.value) this.offspring.push(child);
  }
}

import { defer, EMPTY, expand, map, mergeMap, type Observable, type OperatorFunction, takeWhile } from 'rxjs';
import { type Breeder, LONGEST_CHUNK } from './breeding.js';
import type { Chunk, Outcome, Round } from './round.js';

/** Fills a round's slots, and emits their outcomes in slot order, some at a time. */
export type Dispatcher<G> = (round: Round<G>) => Observable<Outcome<G>[]>;

interface Bred<G> {
  readonly first: number;
  readonly outcomes: Outcome<G>[];
}

/** Below this many milliseconds, a chunk is not worth a message. */
const SHORTEST_CHUNK = 0.5;
/** A thread that has just joined is many times slower, so its chunks stay small beside what it has done so far. */
const WARM_UP_SHARE = 0.1;

/**
 * Cuts each round into chunks and merges what the lanes make of them. A lane takes its next chunk
 * when it has finished one, so fast lanes take more, and a lane may join at any time. The clock
 * sizes the chunks, which is safe because no outcome depends on the chunk that its slot was in.
 */
export function fanOut<G>(lanes: Observable<Breeder<G>>): Dispatcher<G> {
  let slotsPerMillisecond = 0;
  const slotsDone: number[] = [];

  return (round) =>
    defer(() => {
      const waiting: Chunk[] = [{ first: 0, count: round.slots }];

      // Chunks shrink towards the end of a round, so that all lanes finish together.
      function cut({ first, count: most }: Chunk, lane: number): Chunk {
        const left = waiting.reduce((sum, { count }) => sum + count, most);
        const fair = Math.max(left / slotsDone.length, SHORTEST_CHUNK * slotsPerMillisecond);
        const trusted = lane === 0 ? Infinity : WARM_UP_SHARE * slotsDone[lane];
        const count = Math.max(
          1,
          Math.floor(Math.min(most, fair, trusted, LONGEST_CHUNK * slotsPerMillisecond)),
        );
        putBack({ first, count: most }, count);
        return { first, count };
      }

      function putBack({ first, count }: Chunk, used: number): void {
        if (used < count) waiting.push({ first: first + used, count: count - used });
      }

      function work(breed: Breeder<G>, lane: number): Observable<Bred<G>> {
        const next = waiting.pop();
        if (!next) return EMPTY;
        const chunk = cut(next, lane);
        const started = performance.now();
        return breed(round, chunk).pipe(
          map((outcomes) => {
            const pace = outcomes.length / Math.max(performance.now() - started, SHORTEST_CHUNK);
            slotsPerMillisecond += (pace - slotsPerMillisecond) / 2;
            slotsDone[lane] += outcomes.length;
            putBack(chunk, outcomes.length);
            return { first: chunk.first, outcomes };
          }),
        );
      }

      return lanes.pipe(
        mergeMap((breed, lane) => {
          slotsDone[lane] ??= 0;
          return work(breed, lane).pipe(expand(() => work(breed, lane)));
        }),
        inSlotOrder(round.slots),
      );
    });
}

/** Holds back each chunk until all earlier ones have come, and completes after the last slot. */
function inSlotOrder<G>(slots: number): OperatorFunction<Bred<G>, Outcome<G>[]> {
  const early = new Map<number, Outcome<G>[]>();
  let next = 0;
  return (chunks) =>
    chunks.pipe(
      map(({ first, outcomes }) => {
        early.set(first, outcomes);
        let ready: Outcome<G>[] = [];
        for (let run = early.get(next); run; run = early.get(next)) {
          early.delete(next);
          next += run.length;
          ready = ready.length > 0 ? ready.concat(run) : run;
        }
        return ready;
      }),
      takeWhile(() => next < slots, true),
    );
}

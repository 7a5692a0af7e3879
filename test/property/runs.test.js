import {
  builtIn,
  copies,
  evaluate,
  evolve,
  format,
  InputError,
  isWithin,
  mutate,
  replaceWorst,
  select,
  stagnation,
  stateCodec,
  tournament,
} from 'cistron';
import { isWellFormed } from 'cistron/testing';
import { filter, firstValueFrom, lastValueFrom, mergeMap, NEVER, of, pipe, tap } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { flipOne, zeros } from './fixtures/bit-strings.js';
import { sampledProblem } from './fixtures/sampled-problem.js';
import { oneMax, searches, watched } from './fixtures/searches.js';
import { savedBy, snapshotsOf } from './fixtures/snapshots.js';

const bits = { length: 40 };
const noisy = sampledProblem(600, (x, y, random) => x * Math.sin(2 * y) + 0.1 * random.normal());
const exact = sampledProblem(100, (x, y) => x * y + 2 * x);
const gp = builtIn.gp({ populationSize: 40, poolSize: 50, maxLength: 25, maxDepth: 5 });
const lastOf = (algorithm, options) => lastValueFrom(evolve(algorithm, options));
const thenStage = (stage) =>
  oneMax({ recipe: pipe(select({ root: tournament(2) }), mutate(flipOne), stage, evaluate(zeros)) });

describe.each([
  ['gp', gp, noisy, 8],
  ['discovery', builtIn.discovery({ maxLength: 20 }), noisy, 4],
  ["a user's recipe, from 32 to 64 bits", searches.regression(), exact, 24],
  ['a genome that is no tree', oneMax(), bits, 40],
])('%s', (_, algorithm, problem, generations) => {
  const saved = savedBy(algorithm, problem);
  const options = { problem, generations, seed: 3 };

  test('one seed gives one run, and another seed another', async () => {
    const run = evolve(algorithm, options);
    const ends = await Promise.all([
      lastValueFrom(run),
      lastValueFrom(run),
      lastOf(algorithm, { ...options, seed: 4 }),
    ]);
    const [first, again, other] = ends.map(saved);
    expect(again).toBe(first);
    expect(other).not.toBe(first);
  });

  test('a state that goes through JSON in any generation changes nothing', async () => {
    const whole = await snapshotsOf(algorithm, options);
    if (problem === exact) expect([whole[0].precision, whole.at(-2).precision]).toEqual([32, 64]);
    for (const [at, { state }] of whole.slice(0, -1).entries()) {
      const fresh = { ...problem };
      const from = stateCodec(algorithm.space(fresh)).decode(JSON.parse(saved(state))).right;
      const rest = await snapshotsOf(algorithm, {
        ...options,
        problem: fresh,
        from,
        generations: Math.min(at + 2, generations),
      });
      expect(rest.map(saved)).toEqual(whole.slice(at + 1, at + 3).map(saved));
    }
  });

  test('snapshots stay as they were, and each front holds the best seen', async () => {
    const kept = [];
    await lastValueFrom(
      evolve(algorithm, options).pipe(tap((snapshot) => kept.push([snapshot, saved(snapshot)]))),
    );
    await lastOf(algorithm, { ...options, seed: 5 });
    expect(kept.map(([{ generation }]) => generation)).toEqual([...new Array(generations + 1).keys()]);
    for (const [at, [snapshot, then]] of kept.entries()) {
      const { front, population, best, stopReason } = snapshot;
      expect(saved(snapshot)).toBe(then);
      expect(stopReason).toBe(at === generations ? 'generations' : undefined);
      expect(best.fitness[0]).toBeLessThanOrEqual(Math.min(...population.map(({ fitness }) => fitness[0])));
      for (const [rank, { size, fitness }] of front.slice(1).entries())
        expect(size > front[rank].size && fitness[0] < front[rank].fitness[0]).toBe(true);
    }
  });
});

test('no tree of any generation breaks a limit, on pure noise', async () => {
  const problem = sampledProblem(30, (_, __, random) => random.normal());
  for (const algorithm of [gp, builtIn.discovery({ maxLength: 25, maxDepth: 5 })]) {
    const snapshots = await snapshotsOf(algorithm, { problem, generations: 20 });
    const genomes = snapshots.flatMap(({ population }) => population.map(({ genome }) => genome));
    const broken = genomes.filter(
      (tree) => !isWellFormed(tree) || !isWithin(tree, { maxLength: 25, maxDepth: 5 }),
    );
    expect(broken.map(format)).toEqual([]);
  }
});

test('the move to 64 bits changes the fitness of members, and not who they are', async () => {
  const demanding = (demands) => ({
    ...watched((context) => demands && context.generation === 3 && context.demand64Bits()),
    space: (problem) => ({ ...oneMax().space(problem), precision: 32 }),
  });
  const [stayed, moved] = await Promise.all(
    [false, true].map((demands) => lastOf(demanding(demands), { problem: bits, generations: 3 })),
  );
  expect([stayed.precision, moved.precision]).toEqual([32, 64]);
  expect(moved.population).toEqual(stayed.population);
});

test('copies draw random numbers of their own', async () => {
  const recipe = pipe(select({ root: tournament(2) }), copies(30), mutate(flipOne), evaluate(zeros));
  const twins = oneMax({ recipe, poolSize: 1, reinsert: (_, offspring) => offspring });
  const { population } = await lastOf(twins, { problem: bits, generations: 1 });
  expect(population).toHaveLength(30);
  expect(new Set(population.map(({ hash }) => hash)).size).toBeGreaterThan(15);
});

test('a run refuses to go on from what is no state', () =>
  expect(lastOf(oneMax(), { problem: bits, from: {} })).rejects.toThrow('"from" must be'));

test('a saved state of another version, or no state at all, is refused', async () => {
  const codec = stateCodec(oneMax().space(bits));
  const encoded = codec.encode((await lastOf(oneMax(), { problem: bits, generations: 1 })).state);
  expect([encoded, { ...encoded, version: 0 }, {}, null].map((value) => codec.decode(value)._tag)).toEqual([
    'Right',
    'Left',
    'Left',
    'Left',
  ]);
});

describe('budgets', () => {
  test.each([1, 19, 20, 21, 40, 137])('%i evaluations are spent exactly', async (evaluations) => {
    const last = await lastOf(oneMax(), { problem: bits, evaluations });
    expect([last.evaluations, last.stopReason]).toEqual([evaluations, 'evaluations']);
    expect(last.state.evaluations).toBe(20 * Math.floor(evaluations / 20));
    expect(last.best.fitness).toHaveLength(1);
  });

  test('a run that a budget cut short resumes as if it had not been', async () => {
    const { state } = await lastOf(oneMax(), { problem: bits, evaluations: 137 });
    const options = { problem: bits, evaluations: 250 };
    const saved = savedBy(oneMax(), bits);
    expect(saved(await lastOf(oneMax(), { ...options, from: state }))).toBe(
      saved(await lastOf(oneMax(), options)),
    );
  });

  test('tuning is charged, and overshoots by one slot at most', async () => {
    const tuning = builtIn.gp({ populationSize: 40, poolSize: 40, iterations: 3 });
    expect((await lastOf(tuning, { problem: noisy, generations: 0 })).evaluations).toBeGreaterThan(80);
    const { evaluations } = await lastOf(tuning, { problem: noisy, evaluations: 500 });
    expect(evaluations).toBeGreaterThanOrEqual(500);
    expect(evaluations).toBeLessThan(500 + 1 + 3 * 5);
  });

  test('a budget ends a run whose recipe has come to drop every child for free', async () => {
    const barren = thenStage(filter(({ context }) => context.generation === 0));
    const signal = new AbortController();
    const run = evolve(barren, { problem: bits, evaluations: 100, signal: signal.signal });
    const last = await lastValueFrom(
      run.pipe(tap(({ generation }) => generation === 5000 && signal.abort())),
    );
    expect(last.stopReason).not.toBe('aborted');
  });

  test("the algorithm's own rule ends a run", async () => {
    const last = await lastOf(oneMax({ until: stagnation(30) }), { problem: bits });
    expect([last.stopReason, last.generation - last.improvedAt, last.best.fitness]).toEqual([
      'stagnation',
      30,
      [0],
    ]);
  });

  test('thousands of generations do not stall', async () => {
    const last = await lastOf(oneMax({ populationSize: 2 }), { problem: bits, generations: 5000 });
    expect([last.generation, last.evaluations]).toEqual([5000, 10_002]);
  });

  test('the best is never lost, even without elitism', async () => {
    const snapshots = await snapshotsOf(
      oneMax({ populationSize: 1, reinsert: replaceWorst({ elites: 0 }) }),
      { problem: bits, generations: 200 },
    );
    const errors = snapshots.map(({ population }) => population[0].fitness[0]);
    expect(errors.at(-1)).toBeGreaterThan(Math.min(...errors));
    expect(snapshots.at(-1).best.fitness[0]).toBe(Math.min(...errors));
  });
});

describe('interruptions', () => {
  test('a time limit holds inside a generation, which then stays out of the state', async () => {
    const last = await lastOf(searches.endless(), { problem: bits, timeLimit: 0.3 });
    expect(last.stopReason).toBe('timelimit');
    expect(last.state.generation).toBeLessThan(1);
  });

  test('so does an AbortSignal', async () => {
    const controller = new AbortController();
    const abort = ({ generation, index }) => generation === 1 && index === 500 && controller.abort();
    const last = await lastOf(watched(abort, { poolSize: 1_000_000 }), {
      problem: bits,
      signal: controller.signal,
    });
    expect([last.stopReason, last.state.generation, last.state.evaluations]).toEqual(['aborted', 0, 20]);
    expect(last.evaluations).toBeLessThan(1_000_000);
    expect(last.best.fitness[0]).toBeLessThanOrEqual(last.state.front[0].fitness[0]);
  });

  test('a stage that never answers cannot hold up an abort', async () => {
    const controller = new AbortController();
    const stuck = thenStage(
      mergeMap((child) => {
        if (child.context.generation === 0) return of(child);
        setTimeout(() => controller.abort());
        return NEVER;
      }),
    );
    expect((await lastOf(stuck, { problem: bits, signal: controller.signal })).stopReason).toBe('aborted');
  });

  test('a run that is aborted before it starts still has a best', async () => {
    const snapshots = await snapshotsOf(oneMax(), { problem: bits, signal: AbortSignal.abort() });
    expect(snapshots.map(({ stopReason, best }) => [stopReason, best.genome.length])).toEqual([
      ['aborted', 40],
    ]);
  });

  test('nothing runs before subscribing, or after unsubscribing', async () => {
    let calls = 0;
    const run = evolve(
      watched(() => calls++),
      { problem: bits },
    );
    const turns = () => lastOf(oneMax(), { problem: bits, generations: 20 });
    await turns();
    expect(calls).toBe(0);
    await firstValueFrom(run);
    await turns();
    expect(calls).toBe(20);
  });
});

describe('stages', () => {
  const offspringOf = async (stages) => {
    let seen;
    const reinsert = (parents, offspring) => {
      seen = offspring;
      return parents;
    };
    await lastOf(
      { ...searches.staged({ stages }), reinsert, poolSize: 90 },
      { problem: bits, generations: 1 },
    );
    return seen;
  };

  test('may drop', async () => {
    const { length } = await offspringOf(['drop']);
    expect(length > 40 && length < 80).toBe(true);
  });

  test('may multiply, and each child gets an id of its own', async () => {
    expect(new Set((await offspringOf(['multiply'])).map(({ id }) => id)).size).toBe(180);
  });

  test('may delay, which changes nothing', async () => {
    expect(await offspringOf(['multiply', 'delay'])).toEqual(await offspringOf(['multiply']));
  });

  test.each(['drop', 'multiply'])('that %s lose no member in the move to 64 bits', async (stage) => {
    const { recipe, space } = searches.staged({ stages: [stage] });
    const demanding = (demands) =>
      oneMax({
        space: (problem) => ({ ...space(problem), precision: 32 }),
        recipe: pipe(
          recipe,
          tap(({ context }) => demands && context.generation === 3 && context.demand64Bits()),
        ),
      });
    const ends = await Promise.all(
      [false, true].map((demands) => lastOf(demanding(demands), { problem: bits, generations: 3 })),
    );
    const [stayed, moved] = ends.map(({ population }) => population.map(({ genome }) => genome.join('')));
    expect(moved).toEqual(stayed);
  });

  test('that drop everyone are named as the cause', async () => {
    const run = lastOf(thenStage(filter(() => false)), { problem: bits, generations: 3 });
    await expect(run).rejects.toThrow(InputError);
    await expect(run).rejects.toThrow('drops everyone');
  });

  test('record who made each child', async () => {
    const [first, second] = await snapshotsOf(oneMax(), { problem: bits, generations: 1 });
    const { origin } = second.population.find(({ born }) => born === 1);
    expect(origin.operators).toEqual(['uniformCrossover', 'flipOne']);
    expect(origin.parents.filter((id) => first.population.some((member) => member.id === id))).toHaveLength(
      2,
    );
  });

  test('give an undefined objective the worst fitness', async () => {
    const recipe = pipe(select({ root: tournament(2) }), mutate(flipOne), evaluate([zeros, () => NaN]));
    expect((await lastOf(oneMax({ recipe }), { problem: bits, generations: 1 })).best.fitness[1]).toBe(
      Infinity,
    );
  });
});

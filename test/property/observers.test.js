import {
  diversity,
  diversityBy,
  evolve,
  fitnessDistribution,
  hallOfFame,
  history,
  InputError,
  lengthDistribution,
  operatorSuccess,
  parse,
  stagnation,
  stopWhen,
  structuralHash,
  subtree,
  subtreeHashes,
  totalMeasurements,
  vocabulary,
} from 'cistron';
import { arbitraryTree, populationWith } from 'cistron/testing';
import * as fc from 'fast-check';
import { from, lastValueFrom, map, tap } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { measured, measuredWorker } from './fixtures/measured-searches.js';
import { oneMax } from './fixtures/searches.js';
import { snapshotsOf } from './fixtures/snapshots.js';

const options = { problem: { length: 80 }, generations: 5 };
const lastOf = (snapshots, ...operators) => lastValueFrom(from(snapshots).pipe(...operators));

describe('diversity', () => {
  test("a subtree's hash is that of the subtree alone", () =>
    fc.assert(
      fc.property(arbitraryTree(), (tree) => {
        expect([...subtreeHashes(tree)]).toEqual(
          Array.from(tree.nodes, (_, at) => structuralHash(subtree(tree, at))),
        );
      }),
    ));

  test('the distance is the mean over every pair', async () => {
    function distance(a, b) {
      const rest = [...b];
      const shared = a.filter((part) => rest.includes(part) && rest.splice(rest.indexOf(part), 1));
      return a.length + b.length === 0 ? 0 : 1 - (2 * shared.length) / (a.length + b.length);
    }
    await fc.assert(
      fc.property(fc.array(fc.array(fc.nat(4)), { minLength: 2 }), (genomes) => {
        const all = genomes.flatMap((a, at) => genomes.slice(0, at).map((b) => distance(a, b)));
        const found = diversityBy((parts) => parts)({ population: genomes.map((genome) => ({ genome })) });
        expect(found.distance).toBeCloseTo(all.reduce((sum, each) => sum + each) / all.length, 12);
      }),
    );
  });

  test.each([
    [['x'], 1, 0],
    [['x + y', '2*y + x'], 0.5, 0],
    [['x + y', 'x * y'], 1, 1 / 3],
    [['sin(x)', 'y'], 1, 1],
  ])('of %j', (formulas, distinct, distance) => {
    const genomes = formulas.map((formula) => parse(formula, vocabulary(['x', 'y'])));
    const population = genomes.map((genome) => ({ genome, hash: structuralHash(genome) }));
    expect(diversity({ population })).toEqual({ distinct, distance: expect.closeTo(distance, 12) });
  });
});

test('a distribution describes the finite values, and counts the others', () => {
  const population = populationWith([10, Infinity, 2, 1, 3]).members;
  expect(fitnessDistribution({ population })).toEqual({
    values: Float64Array.of(1, 2, 3, 10),
    nonFinite: 1,
    min: 1,
    lowerQuartile: 1.75,
    median: 2.5,
    upperQuartile: 4.75,
    max: 10,
    mean: 4,
    deviation: Math.sqrt(12.5),
  });
  expect(lengthDistribution({ population })).toMatchObject({ min: 1, max: 1, nonFinite: 0 });
  expect(fitnessDistribution({ population: [population[1]] })).toMatchObject({ median: NaN, mean: NaN });
});

describe('measurements', () => {
  const counted = (algorithm, more) => snapshotsOf(algorithm, { ...options, countOperators: true, ...more });
  const success = (snapshots) => lastOf(snapshots, totalMeasurements(), map(operatorSuccess));

  test('each use of an operator counts, and succeeds if its child is better', async () => {
    const snapshots = await counted(measured.plain());
    const { measurements } = await lastOf(snapshots, totalMeasurements());
    const [gains, losses] = [measurements.gain.count, measurements.lose.count];
    expect([gains + losses, measurements.gain.sum + measurements.lose.sum]).toEqual([100, 5 * 190]);
    expect(await success(snapshots)).toEqual({
      gain: { uses: gains, successes: gains, rate: 1 },
      lose: { uses: losses, successes: 0, rate: 0 },
    });
  });

  test('a child that is dropped, or loses to a sibling, is a use but no success', async () => {
    const dropped = await success(await counted(measured.dropping()));
    expect([dropped.gain.uses + dropped.lose.uses, dropped.gain.successes]).toEqual([100, 0]);
    const { gain, lose } = await success(await counted(measured.brood()));
    expect([gain.uses + lose.uses, lose.successes]).toEqual([300, 0]);
    expect(gain.successes).toBeGreaterThan(75);
    expect(gain.successes).toBeLessThanOrEqual(100);
  });

  test('they are the same from workers', async () => {
    const threads = { worker: measuredWorker, threads: 2, offload: true };
    const seen = async (more) =>
      (await counted(measured.brood(), more)).map(({ measurements, population }) => [
        measurements,
        population.map(({ origin }) => origin),
      ]);
    expect(await seen(threads)).toEqual(await seen());
  });

  test('counting is off by default, and does not change the search', async () => {
    const [off, on] = [await snapshotsOf(measured.plain(), options), await counted(measured.plain())];
    expect(await success(off)).toEqual({});
    expect(on.at(-1).population).toEqual(off.at(-1).population);
  });

  test('a generation that an interrupted run repeats counts once', async () => {
    const controller = new AbortController();
    const snapshots = await snapshotsOf(measured.plain(), { ...options, generations: 2 });
    const aborted = evolve(measured.plain(), { ...options, signal: controller.signal }).pipe(
      tap(({ generation }) => generation === 2 && controller.abort()),
    );
    const totals = async (run) => (await lastOf(run, totalMeasurements())).measurements;
    expect((await lastOf([...snapshots, snapshots[2]], history())).numRows()).toBe(3);
    expect(await totals(aborted)).toEqual(await totals(snapshots));
  });
});

test('a hall of fame keeps the best of each hash, and starts anew in 64 bits', async () => {
  const seen = (fitnesses, precision = 32) => ({
    population: populationWith(fitnesses).members,
    front: [],
    precision,
  });
  const famous = async (...snapshots) =>
    (await lastOf(snapshots, hallOfFame(2))).map(({ hash, fitness }) => [hash, ...fitness]).join(' ');
  expect(await famous(seen([3, 2, 5]), seen([9, 1, 4]))).toBe('1,1 0,3');
  expect(await famous(seen([3, 2, 5]), seen([9, 8, 7], 64))).toBe('2,7 1,8');
});

test("`stopWhen` ends a run where the algorithm's own rule would", async () => {
  const endless = { problem: { length: 10 } };
  const outside = await lastOf(evolve(oneMax(), endless), stopWhen(stagnation(4)));
  expect(outside.stopReason).toBe('stagnation');
  expect(outside).toEqual((await snapshotsOf(oneMax({ until: stagnation(4) }), endless)).at(-1));
});

test('a history is an arquero table, with columns that begin late too', async () => {
  const snapshots = await snapshotsOf(oneMax(), options);
  const table = await lastOf(
    snapshots,
    history(({ generation }) => (generation > 3 ? { late: generation } : {})),
  );
  expect(table.array('bestFitness')).toEqual(snapshots.map(({ best }) => best.fitness[0]));
  expect(table.slice(3).array('late')).toEqual([undefined, 4, 5]);
});

test.each([() => hallOfFame(0), () => stopWhen(20), () => history(['size'])])('%s is refused', (make) =>
  expect(make).toThrow(InputError),
);

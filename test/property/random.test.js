import { Random } from 'cistron';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { branch } from '../../dist/random/mix.js';

const keys = fc.maxSafeNat();
const DRAWS = 60_000;
const drawn = (draw, count = DRAWS) => Array.from({ length: count }, (_, index) => draw(index));

/** Pearson's statistic must lie within five standard deviations of its mean. */
function expectShares(indexes, shares) {
  const counts = shares.map(() => 0);
  for (const index of indexes) counts[index]++;
  const expected = shares.map((share) => share * indexes.length);
  const statistic = counts.reduce((sum, count, at) => sum + (count - expected[at]) ** 2 / expected[at], 0);
  const freedom = shares.length - 1;
  expect(Math.abs(statistic - freedom)).toBeLessThan(5 * Math.sqrt(2 * freedom));
}
const even = (count) => new Array(count).fill(1 / count);

test('a key gives one stream, whatever other streams do meanwhile', () =>
  fc.assert(
    fc.property(keys, (key) => {
      const [first, second, third] = drawn(() => new Random(key), 3);
      const take = (random) => [random.uniform(), random.normal(), random.split(), random.below(10)];
      const alone = drawn(() => take(first), 5);
      expect(drawn(() => take(third) && take(second), 5)).toEqual(alone);
    }),
  ));

test('draws stay in their ranges', () =>
  fc.assert(
    fc.property(keys, fc.integer(), fc.nat(2 ** 31 - 1), (key, low, width) => {
      const random = new Random(key);
      for (const span of [0, 1, width, 2 * width]) {
        const whole = random.between(low, low + span);
        expect(Number.isInteger(whole) && whole >= low && whole <= low + span).toBe(true);
      }
      const share = random.uniform();
      expect(share >= 0 && share < 1).toBe(true);
      expect([random.chance(0), random.chance(1), random.weighted([0, 0, 3, 0])]).toEqual([false, true, 2]);
      for (const child of [random.split(), branch(key, width)])
        expect(Number.isSafeInteger(child) && child >= 0).toBe(true);
    }),
    { numRuns: 500 },
  ));

const stream = new Random(0);
const pair = (first, second) => 16 * first.below(16) + second.below(16);
test.each([
  ['successive draws', () => pair(stream, stream)],
  ['the first draws of neighbouring seeds', (at) => pair(new Random(2 * at), new Random(2 * at + 1))],
  [
    'seeds that differ only in high bits',
    (at) => pair(new Random(at * 2 ** 33), new Random(at * 2 ** 33 + 2 ** 32)),
  ],
  ['sibling branches', (at) => pair(new Random(branch(1, 2 * at)), new Random(branch(1, 2 * at + 1)))],
  ['a key and its branch', (at) => pair(new Random(at), new Random(branch(at, 0)))],
  ['a stream and its split', () => pair(new Random(stream.split()), stream)],
])('%s are uniform and independent', (_, draw) => expectShares(drawn(draw), even(256)));

test('no two slots or stages of a run share a key', () => {
  const slots = drawn((at) =>
    branch(branch(branch(at % 3, Math.floor(at / 3) % 100), 1), Math.floor(at / 300)),
  );
  expect(new Set(slots.flatMap((key) => [key, branch(key, 0), branch(key, 1)])).size).toBe(3 * DRAWS);
});

test('weighted draws follow their weights', () => {
  const random = new Random(1);
  expectShares(
    drawn(() => random.weighted([1, 2, 0.5, 6.5])),
    [0.1, 0.2, 0.05, 0.65],
  );
});

test('normal draws follow the normal distribution, out to its tails', () => {
  const random = new Random(2);
  const half = [0.0013499, 0.0214002, 0.1359051, 0.3413447];
  const band = () => Math.min(Math.max(Math.floor(random.normal()) + 4, 0), 7);
  expectShares(drawn(band, 4 * DRAWS), [...half, ...half.toReversed()]);
});

test('every order of a shuffle is as likely, and its input stays as it was', () => {
  const random = new Random(3);
  const items = Object.freeze([...'abcd']);
  const orders = drawn(() => random.shuffled(items).join(''));
  const distinct = [...new Set(orders)];
  expect(distinct).toHaveLength(24);
  expectShares(
    orders.map((order) => distinct.indexOf(order)),
    even(24),
  );
});

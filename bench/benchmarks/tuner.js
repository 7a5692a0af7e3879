import { Random } from 'cistron';
import { medianOf, signedRankTest, tune } from 'cistron/tuning';
import { lastValueFrom } from 'rxjs';

export const title =
  'the true value of the best setting after 100 noisy runs, above the optimum: `tune` beside random search, over 20 seeds';

const HARTMANN = [
  [1, [3, 10, 30], [0.3689, 0.117, 0.2673]],
  [1.2, [0.1, 10, 35], [0.4699, 0.4387, 0.747]],
  [3, [3, 10, 30], [0.1091, 0.8732, 0.5547]],
  [3.2, [0.1, 10, 35], [0.0381, 0.5743, 0.8828]],
];
const unit = { low: 0, high: 1 };

const FUNCTIONS = {
  Branin: {
    parameters: { a: { low: -5, high: 10 }, b: { low: 0, high: 15 } },
    noise: 1,
    above: ([a, b]) =>
      (b - (5.1 * a * a) / (4 * Math.PI ** 2) + (5 * a) / Math.PI - 6) ** 2 +
      10 * (1 - 1 / (8 * Math.PI)) * Math.cos(a) +
      10 -
      0.397887,
  },
  'Hartmann-3': {
    parameters: { a: unit, b: unit, c: unit },
    noise: 0.1,
    above: (x) =>
      HARTMANN.reduce(
        (sum, [depth, steepness, centre]) =>
          sum -
          depth * Math.exp(-x.reduce((all, value, at) => all + steepness[at] * (value - centre[at]) ** 2, 0)),
        3.86278,
      ),
  },
};

export async function* measure(scale) {
  for (const [name, { parameters, noise, above }] of Object.entries(FUNCTIONS)) {
    const [tuned, blind] = [[], []];
    for (let seed = 1; seed <= 20 * scale; seed++) {
      const random = new Random(seed);
      const noisy = (x) => above(x) + noise * random.normal();
      const { best } = await lastValueFrom(
        tune((setting) => noisy(Object.values(setting)), { parameters, seed }),
      );
      tuned.push(above(Object.values(best.setting)));
      const tries = Array.from({ length: 100 }, () =>
        Object.values(parameters).map(({ low, high }) => low + (high - low) * random.uniform()),
      );
      blind.push(above(tries.map((x) => ({ x, value: noisy(x) })).sort((a, b) => a.value - b.value)[0].x));
    }
    yield `${name.padEnd(12)}noise ${noise}: median ${medianOf(tuned).value.toFixed(3)}, random search ${medianOf(blind).value.toFixed(3)}, p = ${signedRankTest(tuned, blind).toPrecision(2)}`;
  }
}

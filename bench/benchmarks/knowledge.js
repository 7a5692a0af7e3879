import { fit, Random } from 'cistron';
import { median } from '../statistics.js';

export const title = 'a template on 40 rows with error bars of 1%, and the cost and the truth of a shape';

const [A, E] = [2e5, 4000];
/** In the last, either of two numbers may be made 1, so its A has two meanings. */
const HOLES = {
  'c^2 / pH': (c, pH) => (c * c) / pH,
  'pH * sqrt(c)': (c, pH) => pH * Math.sqrt(c),
  'c * exp(-0.3 * pH)': (c, pH) => c * Math.exp(-0.3 * pH),
  'c / (c + 0.2 * pH)': (c, pH) => c / (c + 0.2 * pH),
};
const SEEDS = 10;

async function templateRun(hole, seed) {
  const random = new Random(seed);
  const between = (low, high) => low + (high - low) * random.uniform();
  const draw = () => ({ T: between(290, 370), c: between(0.1, 2), pH: between(4, 9) });
  const law = ({ T, c, pH }) => A * Math.exp(-E / T) * hole(c, pH);
  const rows = Array.from({ length: 40 }, draw).map((row) => ({
    ...row,
    error: 0.01 * law(row),
    y: law(row) * (1 + 0.01 * random.normal()),
  }));
  const { parameters, model } = await fit(rows, {
    target: 'y',
    sigma: 'error',
    template: 'A * exp(-E / T) * f(c, pH)',
    generations: 40,
  });
  const far = [
    { T: 330, c: 10, pH: 1 },
    { T: 330, c: 0.02, pH: 14 },
    { T: 330, c: 6, pH: 12 },
  ];
  const covers = [A, E].map(
    (truth, at) => parameters[at].interval?.[0] <= truth && truth <= parameters[at].interval?.[1],
  );
  return { isRecovered: far.every((row) => Math.abs(model.predict(row) / law(row) - 1) < 0.05), covers };
}

async function* shapes(scale) {
  const random = new Random(1);
  for (const [count, evaluations] of [
    [200, 44_444],
    [5000, 3810],
    [5000, 40_000],
  ]) {
    const rows = Array.from({ length: count }, () => ({
      x: 5 * random.uniform(),
      z: 1 + random.uniform(),
    })).map(({ x, z }) => ({ x, z, y: z * x + 1.3 * Math.sin(2 * x) + 0.3 * random.normal() }));
    const [plain, shaped] = [[], []];
    for (let seed = 1; seed <= 5; seed++) {
      const options = { seed, threads: 1, evaluations: Math.round(evaluations * scale) };
      plain.push(await fit(rows, options));
      shaped.push(await fit(rows, { ...options, rising: ['x'], ranges: { x: [-2, 10], z: [0.5, 3] } }));
    }
    const x = new Float64Array(1e6).map(() => 11.99 * random.uniform() - 2);
    const z = x.map(() => 0.5 + 2.5 * random.uniform());
    const falls = shaped.map(({ model }) => {
      const later = model.predict({ x: x.map((value) => value + 0.01), z });
      return model.predict({ x, z }).filter((value, at) => !(later[at] >= value - 1e-12 * Math.abs(value)))
        .length;
    });
    const ratio = median(shaped.map(({ seconds }) => seconds)) / median(plain.map(({ seconds }) => seconds));
    yield `rising, ${count} rows, ${evaluations} evaluations: ${ratio.toFixed(2)} times the time, and falls at ${falls.join(', ')} of a million points`;
  }
}

export async function* measure(scale) {
  for (const [place, [text, hole]] of Object.entries(HOLES).entries()) {
    const runs = [];
    for (let seed = 1; seed <= SEEDS * scale; seed++) runs.push(await templateRun(hole, 1000 * place + seed));
    const counted = (test) => runs.filter(test).length;
    yield `${text.padEnd(22)}recovered ${counted((run) => run.isRecovered)} of ${runs.length}; the interval holds A in ${counted((run) => run.covers[0])}, and E in ${counted((run) => run.covers[1])}`;
  }
  yield* shapes(scale);
}

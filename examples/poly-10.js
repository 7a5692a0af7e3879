// The worked example of Operon's manual: standard genetic programming on the Poly-10 problem.
// It finds all five terms on some seeds only; `fit` is the stronger search.
// Run it with `node examples/poly-10.js`.
import {
  balanced,
  changeFunction,
  changeVariable,
  crossover,
  evaluate,
  levenbergMarquardt,
  mutate,
  oneOf,
  onePoint,
  Random,
  r2,
  regress,
  replaceWorst,
  select,
  split,
  subtreeCrossover,
  tournament,
  trees,
} from 'cistron';
import { lastValueFrom, pipe } from 'rxjs';

const random = new Random(1);
const rows = Array.from({ length: 500 }, () => {
  const [x1, x2, x3, x4, x5, x6, x7, x8, x9, x10] = Array.from(
    { length: 10 },
    () => 2 * random.uniform() - 1,
  );
  const y = x1 * x2 + x3 * x4 + x5 * x6 + x1 * x7 * x9 + x3 * x6 * x10;
  return { x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, y };
});

const algorithm = {
  space: trees({ functions: ['add', 'sub', 'mul', 'div'], maxLength: 50, maxDepth: 10 }),
  populationSize: 1000,
  create: balanced(),
  recipe: pipe(
    select({ root: tournament(5), donor: tournament(5) }),
    crossover(subtreeCrossover({ internalBias: 0.9 })),
    mutate(oneOf(onePoint(), changeVariable(), changeFunction()), { probability: 0.25 }),
    evaluate(r2(), { tune: levenbergMarquardt({ iterations: 1 }) }),
  ),
  reinsert: replaceWorst(),
};

const halves = split(rows, { target: 'y', test: [250, 500] });
const run = regress(algorithm, halves, { seed: 42, generations: 100, evaluations: 1_000_000 });
const { formula, train, test } = (await lastValueFrom(run)).result();

console.log(`y = ${formula}`);
console.log(`train R² ${train.r2}`);
console.log(`test R² ${test.r2}`);

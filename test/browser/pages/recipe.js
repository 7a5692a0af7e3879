import {
  balanced,
  crossover,
  evaluate,
  keepBest,
  levenbergMarquardt,
  mutate,
  nmse,
  onePoint,
  select,
  serve,
  subtreeCrossover,
  tournament,
  trees,
} from 'cistron';
import { pipe } from 'rxjs';

export const { own } = serve({
  own: () => ({
    space: trees({ functions: ['add', 'mul', 'div', 'exp', 'log', 'sin'] }),
    populationSize: 100,
    create: balanced(),
    recipe: pipe(
      select({ root: tournament(5), donor: tournament(2) }),
      crossover(subtreeCrossover()),
      mutate(onePoint(), { probability: 0.25 }),
      evaluate(nmse(), { tune: levenbergMarquardt() }),
    ),
    reinsert: keepBest(),
  }),
});

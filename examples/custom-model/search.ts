// Every thread loads this module, so it defines the model and starts nothing.
import {
  type Algorithm,
  accept,
  balanced,
  betterThanParents,
  changeVariable,
  crossover,
  evaluate,
  keepBest,
  levenbergMarquardt,
  mutate,
  nmse,
  oneOf,
  select,
  serve,
  subtreeCrossover,
  tournament,
  trees,
} from 'cistron';
import { pipe } from 'rxjs';
import { saturate } from './saturate.js';

export const { kinetics } = serve({
  /** Sums and products, in which only `saturate` ever divides. */
  kinetics: ({ maxLength }: { maxLength: number }): Algorithm => ({
    space: trees({ functions: ['add', 'mul'], maxLength }),
    populationSize: 300,
    create: balanced(),
    recipe: pipe(
      select({ root: tournament(3), donor: tournament(2) }),
      crossover(subtreeCrossover(), { probability: 0.5 }),
      mutate(oneOf(saturate(), changeVariable()), { onlyCopies: true }),
      evaluate(nmse(), { tune: levenbergMarquardt({ iterations: 5 }) }),
      accept(betterThanParents()),
    ),
    reinsert: keepBest({ distinct: true }),
  }),
});

// Strongly typed trees find a law with a threshold: a valve passes nothing until it opens.
import {
  crossover,
  derivationCrossover,
  derivationMutation,
  evaluate,
  exactFit,
  inDerivation,
  keepFront,
  levenbergMarquardt,
  mutate,
  nmse,
  numberMutation,
  oneOf,
  randomDerivation,
  regress,
  select,
  split,
  tournament,
  typedTrees,
  uniformValues,
} from 'cistron';
import { lastValueFrom, pipe } from 'rxjs';

const pressure = Array.from({ length: 60 }, (_, at) => at / 10);
const flow = pressure.map((value) => (value < 2.45 ? 0 : 1 + 0.5 * value * value));

const algorithm = {
  space: typedTrees({
    functions: ['add', 'mul', 'less', 'if'],
    constants: { number: uniformValues(0, 6) },
    maxLength: 20,
  }),
  populationSize: 200,
  create: randomDerivation({ extraRules: 12 }),
  recipe: pipe(
    select({ root: tournament(2), donor: tournament(2) }),
    crossover(derivationCrossover(), { probability: 0.3 }),
    mutate(oneOf([derivationMutation(), 2], numberMutation()), { onlyCopies: true }),
    evaluate(nmse(), { tune: inDerivation(levenbergMarquardt({ iterations: 5 })) }),
  ),
  reinsert: keepFront({ depth: 5 }),
  until: exactFit(10),
};

// Tidying knows no types, and could put a fraction in place of a Boolean.
const last = await lastValueFrom(
  regress(algorithm, split({ pressure, flow }), { generations: 200, tidy: false }),
);
const { formula, train } = last.result();
console.log(`flow = ${formula}\nR² ${train.r2.toFixed(6)}`);

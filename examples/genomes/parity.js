// Parity defeats ordinary GP, but to geometric semantic GP it is a truth table like any other.
import { builtIn, evolve, problem, SemanticModel } from 'cistron';
import { lastValueFrom } from 'rxjs';

const rows = Array.from({ length: 64 }, (_, row) => {
  const bits = [...'abcdef'].map((name, place) => [name, (row >> place) & 1]);
  return { ...Object.fromEntries(bits), odd: bits.reduce((sum, [, bit]) => sum ^ bit, 0) };
});

const { best, generation } = await lastValueFrom(
  evolve(builtIn.booleanGsgp(), { problem: problem(rows), generations: 200 }),
);
const model = new SemanticModel(best.genome.lineage, 'odd');
console.log(`R² ${model.score(rows).r2} in generation ${generation}`);
console.log(`${model.steps.length} steps stand for ${model.expandedLength} nodes`);

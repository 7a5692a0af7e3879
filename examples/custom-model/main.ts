// A model of your own, with an operator of its own, on threads.
// Run it with `npx tsc -p examples && node examples/dist/custom-model/main.js [threads]`.
import { Random, regress, split } from 'cistron';
import { lastValueFrom } from 'rxjs';
import { kinetics } from './search.js';

const random = new Random(1);
const assays = Array.from({ length: 2000 }, () => {
  const [glucose, oxygen] = [20 * random.uniform(), 2 * random.uniform()];
  return { glucose, oxygen, rate: 7 * (glucose / (3 + glucose)) * (oxygen / (0.25 + oxygen)) };
});

const run = regress(kinetics({ maxLength: 11 }), split(assays, { testFraction: 0.25 }), {
  worker: new URL('./search.js', import.meta.url),
  threads: Number(process.argv[2] ?? 2),
  generations: 30,
});
const { formula, test } = (await lastValueFrom(run)).result();

console.log(`rate = ${formula}`);
console.log(`test R² ${test?.r2}`);

// Evolves a controller that balances a pole, on threads. The argument is their number.
import { evolve, format, noData } from 'cistron';
import { lastValueFrom } from 'rxjs';
import { poleSearch, STATE, STEPS, stepsBalanced } from './pole-search.js';

const worker = new URL('./pole-search.js', import.meta.url);
const threads = Number(process.argv[2] ?? 2);
const run = evolve(poleSearch(), { problem: noData(STATE), generations: 50, worker, threads, offload: true });
const { best, generation } = await lastValueFrom(run);

console.log(`Generation ${generation}: push right if ${format(best.genome)} > 0`);
console.log(`From a new tilt it lasts ${stepsBalanced(best.genome, 0.07)} of ${STEPS} steps.`);

import { evolve, format, problem } from 'cistron';
import { lastValueFrom } from 'rxjs';
import { own } from './recipe.js';

export async function composed(table, options) {
  const { best } = await lastValueFrom(evolve(own(), { problem: problem(table), ...options }));
  return format(best.genome);
}

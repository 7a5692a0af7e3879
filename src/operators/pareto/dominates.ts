import { compareFitness, type Fitness, type Rated } from '../individual.js';
import { boxOf, type EpsilonOptions, epsilonFrom } from './epsilon.js';

export function isNowhereWorse(a: Fitness, b: Fitness): boolean {
  for (let objective = a.length - 1; objective >= 0; objective--)
    if (a[objective] > b[objective]) return false;
  return true;
}

/**
 * Whether `a` is nowhere worse than `b`, and somewhere better. With `epsilon` that is asked of their
 * boxes in a grid (Laumanns et al., 2002), and within one box the better by fitness dominates.
 */
export function dominates(a: Rated, b: Rated, options?: EpsilonOptions): boolean {
  const epsilon = options && epsilonFrom(options, 'dominates');
  const [boxA, boxB] = [boxOf(a.fitness, epsilon), boxOf(b.fitness, epsilon)];
  return (
    isNowhereWorse(boxA, boxB) && (compareFitness(boxA, boxB) || compareFitness(a.fitness, b.fitness)) < 0
  );
}

import { dropDuplicates, keepBest, mixture, mutate, regress } from 'cistron';
import { lastValueFrom } from 'rxjs';
import { discovery, variation } from '../dist/algorithms/discovery.js';

function withoutMutation(name) {
  const all = variation();
  function other(random, context) {
    const drawn = all.draw(random, context);
    return drawn.name === name ? other(random, context) : drawn;
  }
  return discovery({}, { mutate: mutate(mixture(other), { onlyCopies: true }) });
}

/** `fit`'s algorithm, by the part that it lacks. */
export const WITHOUT = {
  nothing: discovery(),
  ...Object.fromEntries(
    ['sparseFit', 'groupFit', 'guidedGrowth', 'neutralGrowth'].map((name) => [name, withoutMutation(name)]),
  ),
  race: discovery({}, { screen: dropDuplicates() }),
  keepFront: discovery({}, { reinsert: keepBest({ distinct: true }) }),
};

export const resultOf = async (algorithm, rows, options) =>
  (await lastValueFrom(regress(algorithm, rows, options))).result();

import { type MonoTypeOperatorFunction, map } from 'rxjs';
import { Random } from '../../random/random.js';
import { wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { type Child, isNewcomer } from '../candidate.js';
import type { Creator } from '../creation/creator.js';
import { varied } from './varied.js';

/** Every so many generations, puts a new genome in place of each child. An archive then meets a fresh population. */
export function cascades<G, S>(
  generations: number,
  create: Creator<NoInfer<G>, NoInfer<S>>,
): MonoTypeOperatorFunction<Child<G, S>> {
  decode(wholeNumber(1), generations, 'the generations of `cascades`');
  return map((child) =>
    isNewcomer(child) || child.context.generation % generations !== 0
      ? child
      : varied({ ...child, parents: [], operators: [] }, create(child.context, new Random(child.key))),
  );
}

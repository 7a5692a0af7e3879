import * as t from 'io-ts';
import { satisfying } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { InputError } from '../../validation/input-error.js';
import type { Fitness } from '../individual.js';

/** One tolerance for all objectives, or one for each. */
export type Epsilon = number | readonly number[];

export interface EpsilonOptions {
  readonly epsilon?: Epsilon;
}

const epsilonOptions = t.partial({
  epsilon: satisfying<Epsilon>('a number of at least 0, or a list with one for each objective', (epsilon) =>
    [epsilon].flat().every((each) => typeof each === 'number' && each >= 0 && each < Infinity),
  ),
});

export const epsilonFrom = (options: EpsilonOptions, operator: string): Epsilon | undefined =>
  decode(epsilonOptions, options, `the options of \`${operator}\``).epsilon;

export function toleranceOf(epsilon: Epsilon, objective: number, { length }: Fitness): number {
  if (typeof epsilon === 'number') return epsilon;
  if (epsilon.length === length) return epsilon[objective];
  throw new InputError(
    `"epsilon" lists ${epsilon.length} for ${length} objectives. Give one number for each.`,
  );
}

/** The cell that holds a fitness, in a grid whose cells are `epsilon` wide. */
export const boxOf = (fitness: Fitness, epsilon: Epsilon = 0): Fitness =>
  epsilon === 0
    ? fitness
    : fitness.map((value, objective) => {
        const width = toleranceOf(epsilon, objective, fitness);
        return width > 0 ? Math.floor(value / width) : value;
      });

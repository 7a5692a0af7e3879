import { type MonoTypeOperatorFunction, map } from 'rxjs';
import { isNewcomer, type Scored } from '../candidate.js';
import type { Rated } from '../individual.js';

const ageOf = ({ fitness }: Rated) => fitness[fitness.length - 1];

/**
 * Adds age as the last objective (Schmidt and Lipson 2010), which shelters newcomers. A child is as old as its older
 * parent. All members age alike, so the value is minus the generation in which the line began.
 */
export const withAge = <G, S>(): MonoTypeOperatorFunction<Scored<G, S>> =>
  map((child) => {
    const { context, parents, fitness } = child;
    const line = context.isRescoring ? [context.population.members[context.index]] : parents;
    const age = isNewcomer({ parents: line }) ? 0 - context.generation : Math.max(...line.map(ageOf));
    return { ...child, fitness: [...fitness, age] };
  });

import { filter, type MonoTypeOperatorFunction, map, pipe } from 'rxjs';
import type { Tree } from '../../encoding/tree.js';
import { lineOfLeastLoss, withLine } from '../../evaluation/scaled-tree.js';
import { isNewcomer, type Scored } from '../candidate.js';
import { evaluatorOf } from '../objectives/tree-errors.js';
import type { TreeContext, TreeSpace } from '../tree-space.js';

function isLawful(genome: Tree, context: TreeContext): boolean {
  const { laws, loss, isWhole } = context.space;
  if (!laws || isWhole) return laws?.allows(genome) ?? true;
  const line = lineOfLeastLoss(genome, evaluatorOf(context), loss);
  if (!line) return false;
  const whole = withLine(genome, line);
  // An offset would need the target's unit, so the formula may have to do without.
  return laws.allows(
    laws.units?.isConsistent(whole) === false ? withLine(genome, { ...line, intercept: 0 }) : whole,
  );
}

/** Drops a scored child whose formula breaks the rules of its space. A newcomer that does so stays, with the worst fitness. */
export const keepToRules = <G extends Tree, S extends TreeSpace>(): MonoTypeOperatorFunction<Scored<G, S>> =>
  pipe(
    map((child) => {
      const { genome, fitness, context } = child;
      if (isNewcomer(child))
        return isLawful(genome, context) ? child : { ...child, fitness: fitness.with(0, Infinity) };
      // A proof is wasted on a child that cannot survive.
      return fitness[0] <= context.survivalBound(context.space.size(genome)) && isLawful(genome, context)
        ? child
        : undefined;
    }),
    filter((child) => child !== undefined),
  );

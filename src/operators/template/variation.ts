import { apply, constant, variable } from '../../encoding/build.js';
import { primitives } from '../../encoding/primitives.js';
import { rootOf } from '../../encoding/subtrees.js';
import type { Tree } from '../../encoding/tree.js';
import { Landscape } from '../../evaluation/parametric/landscape.js';
import { fromManyStarts } from '../../evaluation/parametric/starts.js';
import { magnitudeOf } from '../../evaluation/statistics.js';
import { lowest } from '../../math/lowest.js';
import { memoised } from '../../math/memoised.js';
import { Random } from '../../random/random.js';
import { within } from '../candidate.js';
import type { Creator, TreeCreator } from '../creation/creator.js';
import type { TreeCrossover } from '../crossover/exchange.js';
import { mixture } from '../mutation/mixture.js';
import type { TreeMutation } from '../mutation/tree-mutation.js';
import { named } from '../named.js';
import { sideSpace } from '../side-problem.js';
import type { Crossover } from '../stages/crossover.js';
import type { Tuner } from '../stages/evaluate.js';
import type { Mutation } from '../stages/mutate.js';
import { admits } from '../tree-space.js';
import { argumentsOf, type Filled, type TemplateSpace, usesOf, valuesAt } from './template-space.js';

const { add } = primitives;
const SHIFT = 1e-6;

/** The best fit from many starts with a straight line in each hole, which finds the parameters' magnitudes. */
const roughFit = memoised((space: TemplateSpace): Filled => {
  const lines = space.holes.map(({ vocabulary, weightUnits }) =>
    vocabulary.variables.reduce(
      (sum, name, at) => apply(add, sum, variable(vocabulary, name, weightUnits[at])),
      constant(vocabulary, 1),
    ),
  );
  const start = space.fill(
    lines,
    space.template.parameters.map((parameter) => parameter.start),
  );
  const { formula } = space.opened(start);
  if (formula.parameters.length === 0) return start;
  const points = [...fromManyStarts(new Landscape(formula, space.problem, space.loss), new Random(0))];
  return space.moved(start, points[points.length - 1].values);
});

/** Fills each hole with a new tree. The parameters start from a rough fit. */
export const randomFilling = (create: TreeCreator): Creator<Filled, TemplateSpace> =>
  named('randomFilling', (context, random) => {
    const { space, index } = context;
    const rough = roughFit(space);
    const isRough = index === 0 && rough.holes.every((tree, hole) => admits(space.holes[hole], tree));
    return isRough
      ? rough
      : space.fill(
          space.holes.map((own) => create(within(context, own), random)),
          rough.point,
        );
  });

/** Applies a mutation of trees to one hole. */
export function inHole(mutation: TreeMutation): Mutation<Filled, TemplateSpace> {
  const lifted = memoised(
    (drawn: TreeMutation): Mutation<Filled, TemplateSpace> =>
      named(drawn.name, ({ holes, point }, context, random) => {
        const { space } = context;
        const hole = random.below(holes.length);
        return space.fill(
          holes.map((tree, at) =>
            at === hole ? drawn(tree, within(context, space.holes[at]), random) : tree,
          ),
          point,
        );
      }),
  );
  return mixture((random, context) => lifted(mutation.draw?.(random, context) ?? mutation));
}

/** Crosses the parents' trees in one hole. */
export const holeCrossover = (cross: TreeCrossover): Crossover<Filled, TemplateSpace> =>
  named(cross.name, ([{ holes, point }, donor], context, random) => {
    const { space } = context;
    const hole = random.below(holes.length);
    return space.fill(
      holes.map((tree, at) =>
        at === hole ? cross([tree, donor.holes[at]], within(context, space.holes[at]), random) : tree,
      ),
      point,
    );
  });

/** What a hole would have to give on each row for the formula to fit, as far as a tangent tells. */
function backfitted(genome: Filled, hole: number, space: TemplateSpace) {
  const { template, problem } = space;
  const [use, ...others] = usesOf(template, hole);
  if (others.length > 0) return undefined;
  const own = valuesAt(use, genome, template, problem);
  const shift = SHIFT * magnitudeOf(own);
  const shifted = genome.holes.with(
    hole,
    apply(add, genome.holes[hole], constant(genome.holes[hole].vocabulary, shift)),
  );
  const [before, after] = [genome.holes, shifted].map((holes) =>
    valuesAt(rootOf(template.form), { ...genome, holes }, template, problem),
  );
  const slopes = after.map((value, row) => (value - before[row]) / shift);
  const target = own.map((value, row) => value + (problem.target.values[row] - before[row]) / slopes[row]);
  return sideSpace(
    { ...space.holes[hole], problem },
    argumentsOf(hole, genome, template, problem),
    target,
    slopes,
  );
}

const backfitsOf = memoised((_: Filled) => new Map<number, ReturnType<typeof backfitted>>());

/**
 * Lets a mutation that reads the data, such as `sparseFit()`, propose a tree for a hole that is used once. It starts
 * from the fittest member, whose parameters are the most to be trusted.
 */
export const backfit = (propose: TreeMutation): Mutation<Filled, TemplateSpace> =>
  named('backfit', (parent, context, random) => {
    const { space, population } = context;
    const fittest = lowest(population.members, ({ fitness }) => fitness[0]).genome as Filled;
    const hole = random.below(parent.holes.length);
    const side =
      parent.holes.length > 0 &&
      backfitsOf(fittest).getOrInsertComputed(hole, () => backfitted(fittest, hole, space));
    if (!side) return parent;
    const inSpace = (tree: Tree, { vocabulary } = space.holes[hole]) => ({ ...tree, vocabulary });
    const found = propose(inSpace(fittest.holes[hole], side), within(context, side), random);
    return space.fill(fittest.holes.with(hole, inSpace(found)), fittest.point);
  });

/** Levenberg–Marquardt on the parameters and the holes' numbers together. A number counts once, however often it stands in the formula. */
export const jointTuning =
  (iterations = 6): Tuner<Filled, TemplateSpace, unknown> =>
  (genome, _, context) => {
    const { space } = context;
    const { formula, values } = space.opened(genome);
    if (values.length === 0) return { genome };
    const landscape = new Landscape(formula, space.problem, space.loss);
    const tuned = landscape.descend(landscape.startAt(values), iterations);
    context.spend(landscape.passes);
    return { genome: tuned.values.every(Number.isFinite) ? space.moved(genome, tuned.values) : genome };
  };

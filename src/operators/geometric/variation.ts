import * as t from 'io-ts';
import { apply, constant, leaf } from '../../encoding/build.js';
import { functionsFrom } from '../../encoding/define-function.js';
import { stepVocabulary } from '../../encoding/lineage.js';
import { variableNode } from '../../encoding/node.js';
import { primitives } from '../../encoding/primitives.js';
import type { Tree } from '../../encoding/tree.js';
import { leastSquaresLine } from '../../evaluation/metrics.js';
import type { Random } from '../../random/random.js';
import { callable, satisfying } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { type Context, within } from '../candidate.js';
import type { Creator, TreeCreator } from '../creation/creator.js';
import { grow } from '../creation/grow.js';
import { named } from '../named.js';
import type { Crossover } from '../stages/crossover.js';
import type { Mutation } from '../stages/mutate.js';
import type { Semantic, SemanticSpace } from './semantics.js';

const { add, sub, mul, tanh } = primitives;

export interface RandomTreeOptions {
  /** Makes the random trees; `grow({ maxDepth: 3 })` by default. */
  readonly create?: TreeCreator;
}

const createField = { create: callable<TreeCreator>() };

/** The parts that a step's tree is built from. */
function partsIn({ trees }: SemanticSpace) {
  const words = stepVocabulary(trees.vocabulary);
  const input = (index: number) => leaf(words, variableNode(index, false), 1);
  const inputs = trees.vocabulary.variables.length;
  return {
    inputs,
    input,
    root: input(inputs),
    donor: input(inputs + 1),
    number: (value: number) => constant(words, value),
  };
}

const randomTrees =
  ({ create = grow({ maxDepth: 3 }) }: RandomTreeOptions) =>
  (context: Context<SemanticSpace>, random: Random): Tree => {
    const { trees } = context.space;
    return { ...create(within(context, trees), random), vocabulary: stepVocabulary(trees.vocabulary) };
  };

/** A random tree as a function. With `scaled`, it gets the scale and offset that fit the target best. */
export function randomSemantic(
  options: RandomTreeOptions & { readonly scaled?: boolean } = {},
): Creator<Semantic, SemanticSpace> {
  const given = decode(
    t.partial({ ...createField, scaled: t.boolean }),
    options,
    'the options of `randomSemantic`',
  );
  const randomTree = randomTrees(given);
  return named('randomSemantic', (context, random) => {
    const { space } = context;
    const plain = space.compose(randomTree(context, random));
    if (!given.scaled) return plain;
    const { target, weights } = space.trees.problem;
    const { number } = partsIn(space);
    const { slope, intercept } = leastSquaresLine(plain.values, target.values, weights);
    if (!Number.isFinite(slope + intercept)) return plain;
    return space.compose(apply(add, apply(mul, number(slope), plain.lineage.tree), number(intercept)));
  });
}

/** A random point on the line between two real functions: r·root + (1 − r)·donor. */
export const geometricCrossover = (): Crossover<Semantic, SemanticSpace> =>
  named('geometricCrossover', (parents, { space }, random) => {
    const { root, donor, number } = partsIn(space);
    const share = random.uniform();
    return space.compose(
      apply(add, apply(mul, number(share), root), apply(mul, number(1 - share), donor)),
      parents,
    );
  });

export interface GeometricMutationOptions extends RandomTreeOptions {
  /** In the target's units. `optimal`, the default, takes the step and the offset of least squared error. */
  readonly step?: number | 'optimal';
}

export const stepField = satisfying<number | 'optimal'>(
  'a number above 0, or "optimal"',
  (step) => step === 'optimal' || (typeof step === 'number' && step > 0 && step < Infinity),
);

/** Adds step·(tanh(a) − tanh(b)) for two random trees, so no row moves by more than two steps. */
export function geometricMutation(options: GeometricMutationOptions = {}): Mutation<Semantic, SemanticSpace> {
  const given = decode(
    t.partial({ ...createField, step: stepField }),
    options,
    'the options of `geometricMutation`',
  );
  const { step = 'optimal' } = given;
  const randomTree = randomTrees(given);
  return named('geometricMutation', (parent, context, random) => {
    const { space } = context;
    const { root, number } = partsIn(space);
    const bounded = () => apply(tanh, randomTree(context, random));
    const direction = apply(sub, bounded(), bounded());
    const moved = (by: number) => apply(add, root, apply(mul, number(by), direction));
    if (step !== 'optimal') return space.compose(moved(step), [parent]);
    context.spend(1);
    const { target, weights } = space.trees.problem;
    const residuals = new Float64Array(target.values);
    for (let row = 0; row < residuals.length; row++) residuals[row] -= parent.values[row];
    const { slope, intercept } = leastSquaresLine(space.compose(direction).values, residuals, weights);
    return Number.isFinite(slope + intercept)
      ? space.compose(apply(add, moved(slope), number(intercept)), [parent])
      : parent;
  });
}

/** Takes each row's value from one parent or the other, as a random Boolean tree says. The space needs `and`, `or` and `not`. */
export function booleanCrossover(options: RandomTreeOptions = {}): Crossover<Semantic, SemanticSpace> {
  const randomTree = randomTrees(
    decode(t.partial(createField), options, 'the options of `booleanCrossover`'),
  );
  const [and, or, not] = functionsFrom(['and', 'or', 'not']);
  return named('booleanCrossover', (parents, context, random) => {
    const { root, donor } = partsIn(context.space);
    const mask = randomTree(context, random);
    return context.space.compose(
      apply(or, apply(and, root, mask), apply(and, donor, apply(not, mask))),
      parents,
    );
  });
}

/** Sets or clears the value at one random assignment of all inputs. */
export function booleanMutation(): Mutation<Semantic, SemanticSpace> {
  const [and, or, not] = functionsFrom(['and', 'or', 'not']);
  return named('booleanMutation', (parent, { space }, random) => {
    const { root, input, inputs } = partsIn(space);
    const literals = Array.from({ length: inputs }, (_, at) =>
      random.chance(0.5) ? input(at) : apply(not, input(at)),
    );
    const minterm = literals.reduce((all, literal) => apply(and, all, literal));
    return space.compose(
      random.chance(0.5) ? apply(or, root, minterm) : apply(and, root, apply(not, minterm)),
      [parent],
    );
  });
}

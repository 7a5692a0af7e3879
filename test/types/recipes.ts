import type { Model } from 'cistron';
import {
  type Algorithm,
  accept,
  balanced,
  betterThanParents,
  type Crossover,
  crossover,
  evaluate,
  evolve,
  keepBest,
  levenbergMarquardt,
  type Mutation,
  mutate,
  nmse,
  oneOf,
  onePoint,
  type Problem,
  type Recipe,
  removeSubtree,
  type Snapshot,
  type Space,
  select,
  subtreeCrossover,
  type Tree,
  type TreeSpace,
  tournament,
  trees,
} from 'cistron';
import { type Domain, lawsFor, mutationLaws } from 'cistron/testing';
import * as fc from 'fast-check';
import { filter, type Observable, pipe, tap } from 'rxjs';

/** Compiles only with `true`, and is false of `any` and `never`, which plain assignment lets through. */
type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
declare function typeOf<Actual>(value: Actual): { is<Expected>(same: Same<Actual, Expected>): void };
declare function onTrees(recipe: Recipe<Tree, TreeSpace>): void;

declare const problem: Problem;
const parents = { root: tournament(5), donor: tournament(2) };

// The genome is inferred, in stock operators too, with no annotation anywhere.
const recipe = pipe(
  select(parents),
  crossover(subtreeCrossover()),
  mutate(oneOf(onePoint(), [removeSubtree(), 2])),
  filter(({ genome }) => genome.nodes.length > 1),
  evaluate(nmse(), { tune: levenbergMarquardt() }),
  tap(({ genome }) => typeOf(genome).is<Tree>(true)),
  accept(betterThanParents()),
);
const run = evolve({ space: trees(), create: balanced(), recipe, reinsert: keepBest() }, { problem });
typeOf(run).is<Observable<Snapshot<Tree>>>(true);

interface BitSpace extends Space<Uint8Array> {
  readonly length: number;
}
declare const bitSpace: (length: number) => BitSpace;
declare const flip: Mutation<Uint8Array, BitSpace>;
declare const mix: Crossover<Uint8Array, BitSpace>;
const oneMax: Algorithm<Uint8Array, BitSpace, number> = {
  space: bitSpace,
  create: ({ space }) => new Uint8Array(space.length),
  recipe: pipe(
    select(parents),
    crossover(mix),
    mutate(flip),
    evaluate((bits) => bits.indexOf(1)),
  ),
  reinsert: keepBest(),
};
typeOf(evolve(oneMax, { problem: 8 })).is<Observable<Snapshot<Uint8Array>>>(true);

const [selecting, crossing, mutating] = [select(parents), crossover(subtreeCrossover()), mutate(onePoint())];
const scoring = evaluate(nmse());
onTrees(pipe(selecting, mutating, scoring));
onTrees(pipe(selecting, crossing, mutating, mutating, scoring, accept(betterThanParents())));
// @ts-expect-error: nothing selects
onTrees(pipe(crossing, scoring));
// @ts-expect-error: nothing evaluates
onTrees(pipe(selecting, crossing, mutating));
// @ts-expect-error: crossover after mutation
onTrees(pipe(selecting, mutating, crossing, scoring));
// @ts-expect-error: mutation after evaluation, which would leave a stale fitness
onTrees(pipe(selecting, crossing, scoring, mutating, scoring));
// @ts-expect-error: acceptance before evaluation
onTrees(pipe(selecting, crossing, accept(betterThanParents()), scoring));
// @ts-expect-error: selection twice
onTrees(pipe(selecting, selecting, crossing, scoring));
// @ts-expect-error: a mutation of another genome
onTrees(pipe(selecting, crossing, mutate(flip), scoring));
// @ts-expect-error: a problem of another kind
evolve(oneMax, { problem });

declare const bitDomain: Domain<Uint8Array, BitSpace>;
for (const { property } of [...mutationLaws(onePoint()), ...lawsFor(bitDomain).mutationLaws(flip)])
  await fc.assert(property);
// @ts-expect-error: the laws of trees, for another genome
mutationLaws(flip);

interface Point {
  x: number;
}
interface Points {
  x: number[];
}
declare const [model, point, points]: [Model, Point, Points];
export const predictions: [number, Float64Array, Float64Array] = [
  model.predict(point),
  model.predict(points),
  model.predict([point]),
];

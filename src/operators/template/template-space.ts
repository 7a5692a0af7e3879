import type { Column, Problem } from '../../data/problem.js';
import { constant } from '../../encoding/build.js';
import { structuralHash } from '../../encoding/hash.js';
import { indexOf, isTunable, kindOf, VARIABLE } from '../../encoding/node.js';
import { type PackedTrees, packTrees } from '../../encoding/pack.js';
import { childrenAt, positions, primitiveAt, subtree } from '../../encoding/subtrees.js';
import { edited, type Tree } from '../../encoding/tree.js';
import { vocabulary } from '../../encoding/vocabulary.js';
import { outputs } from '../../evaluation/outputs.js';
import { type Parametric, treeAt } from '../../evaluation/parametric/parametric.js';
import { digest } from '../../random/digest.js';
import type { Space } from '../space.js';
import { type TreeOptions, type TreeSpace, trees } from '../tree-space.js';
import { Template, type TemplateOptions } from './template.js';

/** A template with a tree in each hole and a value for each parameter. As a tree it is the whole formula. */
export interface Filled extends Tree {
  readonly holes: readonly Tree[];
  readonly point: readonly number[];
  /** The parameter's name at each position that holds one. */
  readonly names: readonly (string | undefined)[];
}

export interface TemplateSpace extends Omit<TreeSpace, keyof Space<Tree>>, Space<Filled> {
  readonly template: Template;
  /** For each hole, the space of trees over its arguments. */
  readonly holes: readonly TreeSpace[];
  fill(holes: readonly Tree[], point: readonly number[]): Filled;
  /** All the numbers of a genome as parameters, with their values. */
  opened(genome: Filled): { readonly formula: Parametric; readonly values: readonly number[] };
  /** The way back, for other values. */
  moved(genome: Filled, values: readonly number[]): Filled;
}

const numbersIn = (tree: Tree): number[] => positions(tree, isTunable).map((at) => tree.values[at]);

/** The positions in the form at which a hole is used. */
export const usesOf = ({ form, holes }: Template, hole: number): number[] =>
  positions(form, (_, at) => primitiveAt(form, at) === holes[hole]);

/** The values of a part of the form on the training rows. */
export function valuesAt(
  at: number,
  { holes, point }: Pick<Filled, 'holes' | 'point'>,
  template: Template,
  { inputs, rows }: Problem,
): Float64Array {
  const tree = treeAt(template.filledWith(holes, subtree(template.form, at)), [
    ...point,
    ...holes.flatMap(numbersIn),
  ]);
  return outputs(
    tree,
    inputs.map(({ values }) => values),
    rows,
  );
}

/** A hole's arguments where it is first used. They have their inputs' names if that is all that they are, and else u1, u2 and so on. */
export function argumentsOf(
  hole: number,
  genome: Pick<Filled, 'holes' | 'point'>,
  template: Template,
  problem: Problem,
): Column[] {
  const { form } = template;
  const places = childrenAt(form, usesOf(template, hole)[0]);
  const names = new Set(
    places.flatMap((at) =>
      kindOf(form.nodes[at]) === VARIABLE && form.values[at] === 1
        ? form.vocabulary.variables[indexOf(form.nodes[at])]
        : [],
    ),
  );
  return places.map((at, place) => ({
    name: names.size === places.length ? [...names][place] : `u${place + 1}`,
    values: valuesAt(at, genome, template, problem),
  }));
}

/**
 * The space of a template's fillings. The options of `trees` hold for each hole.
 *
 * @example templates({ template: 'A * exp(-E / T) * f(c, pH)', functions: ['add', 'mul', 'div'] })
 */
export function templates({
  template: text,
  params,
  perGroup,
  group,
  ...options
}: TemplateOptions & TreeOptions): (problem: Problem) => TemplateSpace {
  const treesOf = trees(options);
  return (problem) => {
    const whole = treesOf(problem);
    const template = new Template({ template: text, params, perGroup, group }, whole.vocabulary);
    const { parameters } = template;
    const start = {
      holes: template.holes.map(() => constant(vocabulary([]), 1)),
      point: parameters.map(({ start: value }) => value),
    };
    const holesOf = trees({ ...options, functions: whole.functions });
    const spaces = template.holes.map((_, hole) =>
      holesOf({
        ...problem,
        inputs: argumentsOf(hole, start, template, problem).map(({ name, values }) => ({
          name,
          values: values.map((value) => (Number.isFinite(value) ? value : 1)),
        })),
      }),
    );
    const opened = ({ holes, point }: Pick<Filled, 'holes' | 'point'>) => ({
      formula: template.filledWith(holes),
      values: [...point, ...holes.flatMap(numbersIn)],
    });
    function fill(holes: readonly Tree[], point: readonly number[]): Filled {
      const { formula, values } = opened({ holes, point });
      const names: string[] = [];
      for (const [index, at] of formula.leaves.entries())
        names[at] = formula.parameters[formula.owners[index]].name;
      return { ...treeAt(formula, values), holes, point, names };
    }
    function moved({ holes }: Filled, values: readonly number[]): Filled {
      let next = parameters.length;
      const tuned = holes.map((tree) =>
        edited(tree, (_, numbers) => {
          for (const at of positions(tree, isTunable)) numbers[at] = values[next++];
        }),
      );
      return fill(tuned, values.slice(0, parameters.length));
    }
    return {
      ...whole,
      mend: undefined,
      ...{ template, holes: spaces, fill, opened, moved, precision: 64 },
      isWhole: true,
      pack: (genomes) => [
        Int32Array.of(genomes.length),
        Float64Array.from(genomes.flatMap(({ point }) => point)),
        ...spaces.flatMap((_, hole) => packTrees(genomes.map(({ holes }) => holes[hole]))),
      ],
      unpack([[length], points, ...packed]) {
        const all = spaces.map((space, hole) =>
          space.unpack(packed.slice(3 * hole, 3 * hole + 3) as unknown as PackedTrees),
        );
        return Array.from({ length }, (_, at) =>
          fill(
            all.map((own) => own[at]),
            [...points.subarray(at * parameters.length, (at + 1) * parameters.length)],
          ),
        );
      },
      hash: ({ holes }) => digest(holes.map(structuralHash)),
      size: ({ holes }) => holes.reduce((sum, { nodes }) => sum + nodes.length, 1),
    };
  };
}

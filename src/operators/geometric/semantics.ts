import type { Problem } from '../../data/problem.js';
import { ancestry, type Lineage, stepVocabulary } from '../../encoding/lineage.js';
import { type PackedTrees, packTrees, unpackTrees } from '../../encoding/pack.js';
import type { Tree } from '../../encoding/tree.js';
import { lineageOutputs } from '../../evaluation/lineage-outputs.js';
import { outputs } from '../../evaluation/outputs.js';
import { memoised } from '../../math/memoised.js';
import { digest } from '../../random/digest.js';
import type { Kin, Packed, Space } from '../space.js';
import { type TreeOptions, type TreeSpace, trees } from '../tree-space.js';

/** A function, memoised on the training rows. Only living genomes hold values: an ancestor is a bare record. */
export interface Semantic {
  readonly lineage: Lineage;
  readonly values: Float64Array;
}

export interface SemanticSpace extends Space<Semantic> {
  /** Where the random trees come from. */
  readonly trees: TreeSpace;
  /** The function that a tree makes of the inputs and of some parents. Its cost does not depend on their ancestry. */
  compose(tree: Tree, parents?: readonly Semantic[]): Semantic;
}

const NO_PARENT = -1;
const NOBODY: Kin<Semantic> = [];

const placesAmong = memoised(
  (kin: Kin<Semantic>) => new Map(kin.map(({ genome }, at) => [genome.lineage, at])),
);

/** Records are numbered: the kin's first, then those that come in the pack. Without kin, values are left to be computed again. */
function pack(genomes: readonly Semantic[], kin = NOBODY): Packed {
  const known = placesAmong(kin);
  const records = ancestry(
    genomes.map(({ lineage }) => lineage),
    (record) => known.has(record),
  );
  const fresh = new Map(records.map((record, at) => [record, kin.length + at]));
  const numberOf = (record?: Lineage) => (record && (known.get(record) ?? fresh.get(record))) ?? NO_PARENT;
  const valued = kin.length > 0 ? genomes.filter(({ lineage }) => !known.has(lineage)) : [];
  const values = new Float64Array(valued.length * (valued[0]?.values.length ?? 0));
  for (const [at, genome] of valued.entries()) values.set(genome.values, at * genome.values.length);
  return [
    Int32Array.from(genomes, ({ lineage }) => numberOf(lineage)),
    Int32Array.from(records.flatMap(({ parents }) => [numberOf(parents[0]), numberOf(parents[1])])),
    values,
    ...packTrees(records.map(({ tree }) => tree)),
  ];
}

/**
 * The space of geometric semantic GP (Moraglio, Krawiec and Johnson 2012). The options are those of its random trees.
 *
 * @example semantics({ functions: ['add', 'sub', 'mul'] })
 */
export function semantics(options: TreeOptions = {}): (problem: Problem) => SemanticSpace {
  const treesOf = trees(options);
  return (problem) => {
    const space = treesOf(problem);
    const vocabulary = stepVocabulary(space.vocabulary);
    const { rows } = problem;
    const columns = problem.inputs.map(({ values }) => values);

    function unpack([numbers, links, values, ...steps]: Packed, kin = NOBODY): Semantic[] {
      const records: Lineage[] = [];
      const recordAt = (number: number) => kin[number]?.genome.lineage ?? records[number - kin.length];
      for (const [at, tree] of unpackTrees(steps as unknown as PackedTrees, vocabulary).entries()) {
        const parents = [links[2 * at], links[2 * at + 1]].filter((number) => number !== NO_PARENT);
        records.push({ tree, parents: parents.map(recordAt) });
      }
      const computed =
        kin.length > 0 ? undefined : lineageOutputs(Array.from(numbers, recordAt), columns, rows);
      let end = 0;
      return Array.from(numbers, (number, at) => {
        if (number < kin.length) return kin[number].genome;
        end += rows;
        return {
          lineage: recordAt(number),
          values: computed?.[at] ?? (values.slice(end - rows, end) as Float64Array),
        };
      });
    }

    function compose({ nodes, values }: Tree, parents: readonly Semantic[] = []): Semantic {
      const tree = { vocabulary, nodes, values };
      return {
        lineage: { tree, parents: parents.map(({ lineage }) => lineage) },
        values: outputs(tree, [...columns, ...parents.map((parent) => parent.values)], rows),
      };
    }

    // Size says nothing here, and a front of every size would keep the values of all past leaders.
    return { trees: space, compose, pack, unpack, hash: ({ values }) => digest(values), size: () => 1 };
  };
}

import { type PackedTrees, packTrees } from '../../encoding/pack.js';
import type { Tree } from '../../encoding/tree.js';
import type { Packed, Space } from '../space.js';
import type { TreeSpace } from '../tree-space.js';

/** Whole numbers that choose symbols, each with a real number beside it. */
export interface Genes {
  readonly codes: Int32Array;
  readonly numbers: Float64Array;
}

/** Genes with the formula that they express. It is a tree too, so all that reads trees takes it as it is. */
export interface Coded extends Tree, Genes {}

export interface CodedSpace extends Omit<TreeSpace, keyof Space<Tree>>, Space<Coded> {
  /** Undefined if the formula would pass the limits. */
  express(genes: Genes): Coded | undefined;
}

export const coded = ({ vocabulary, nodes, values }: Tree, { codes, numbers }: Genes): Coded => ({
  vocabulary,
  nodes,
  values,
  codes,
  numbers,
});

export const genesBetween = ({ codes, numbers }: Genes, from: number, to?: number): Genes => ({
  codes: codes.subarray(from, to),
  numbers: numbers.subarray(from, to),
});

export function joinedGenes(parts: readonly Genes[]): Genes {
  const length = parts.reduce((sum, { codes }) => sum + codes.length, 0);
  const all = { codes: new Int32Array(length), numbers: new Float64Array(length) };
  let end = 0;
  for (const { codes, numbers } of parts) {
    all.codes.set(codes, end);
    all.numbers.set(numbers, end);
    end += codes.length;
  }
  return all;
}

export const splicedGenes = (genes: Genes, from: number, to: number, inserted: Genes): Genes =>
  joinedGenes([genesBetween(genes, 0, from), inserted, genesBetween(genes, to)]);

const ATTEMPTS = 8;

/** The first of a few attempts whose formula keeps the limits. */
export function firstAdmitted(
  space: CodedSpace,
  attempt: (failures: number) => Genes | undefined,
): Coded | undefined {
  for (let failures = 0; failures < ATTEMPTS; failures++) {
    const genes = attempt(failures);
    const genome = genes && space.express(genes);
    if (genome) return genome;
  }
  return undefined;
}

/** The hash and the size stay those of the formula. */
export const codedSpace = (trees: TreeSpace, express: CodedSpace['express']): CodedSpace => ({
  ...trees,
  mend: undefined,
  express,
  pack(genomes): Packed {
    const { codes, numbers } = joinedGenes(genomes);
    return [Int32Array.from(genomes, (genome) => genome.codes.length), codes, numbers, ...packTrees(genomes)];
  },
  unpack([lengths, codes, numbers, ...formulas]) {
    const all = { codes, numbers } as Genes;
    let end = 0;
    return trees.unpack(formulas as unknown as PackedTrees).map((tree, index) => {
      end += lengths[index];
      return coded(tree, genesBetween(all, end - lengths[index], end));
    });
  },
});

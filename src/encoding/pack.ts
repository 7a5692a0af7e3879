import { copyNodes, type Tree } from './tree.js';
import type { Vocabulary } from './vocabulary.js';

/** Many trees end to end, in arrays of their own. */
export type PackedTrees = readonly [lengths: Int32Array, nodes: Int32Array, values: Float64Array];

export function packTrees(trees: readonly Tree[]): PackedTrees {
  const lengths = new Int32Array(trees.length);
  let total = 0;
  for (let index = 0; index < trees.length; index++) {
    lengths[index] = trees[index].nodes.length;
    total += lengths[index];
  }
  const all = {
    vocabulary: trees[0]?.vocabulary,
    nodes: new Int32Array(total),
    values: new Float64Array(total),
  };
  let end = 0;
  for (const tree of trees) {
    copyNodes(tree, 0, tree.nodes.length, all, end);
    end += tree.nodes.length;
  }
  return [lengths, all.nodes, all.values];
}

/** The trees are views into the packed arrays. */
export function unpackTrees([lengths, nodes, values]: PackedTrees, vocabulary: Vocabulary): Tree[] {
  const { buffer: nodeBuffer, byteOffset: nodeStart } = nodes;
  const { buffer: valueBuffer, byteOffset: valueStart } = values;
  const trees: Tree[] = [];
  for (let index = 0, start = 0; index < lengths.length; start += lengths[index++]) {
    trees.push({
      vocabulary,
      nodes: new Int32Array(nodeBuffer, nodeStart + 4 * start, lengths[index]),
      values: new Float64Array(valueBuffer, valueStart + 8 * start, lengths[index]),
    });
  }
  return trees;
}

import type { Frame } from '../data/frame.js';
import type { Column } from '../data/problem.js';
import { type Rows, rowsWith, type Split } from '../data/split.js';
import type { Row } from '../data/table.js';
import { valuesOf } from '../data/variables.js';
import { asFunction } from '../encoding/as-function.js';
import { primitives } from '../encoding/primitives.js';
import { depthOf, primitiveAt, variablesRead } from '../encoding/subtrees.js';
import type { Tree } from '../encoding/tree.js';
import { columnOf, variablesOf } from '../encoding/vocabulary.js';
import { memoised } from '../math/memoised.js';
import type { Range } from './evidence.js';
import { type Inputs, inputsOf, predictions } from './score.js';

/** The values of some of a tree's variables, with NaN where a cell is missing. */
export function columnsIn(
  frame: Frame,
  { vocabulary }: Pick<Tree, 'vocabulary'>,
  names: readonly string[],
): Column[] {
  const taken = variablesOf(vocabulary).map(columnOf);
  return names.map((name) => ({
    name,
    values: valuesOf(frame, { name, source: vocabulary.sources.get(name) }, taken),
  }));
}

export const inputsFrom = (frame: Frame, tree: Tree): Inputs => ({
  inputs: columnsIn(frame, tree, inputsOf(tree)),
  rows: frame.rows,
});

/** The rows of a split that are complete in the tree's own inputs, if any training row is. */
export const rowsFor = (split: Split, tree: Tree): Rows | undefined => rowsWith(split, inputsOf(tree));

const KEEPING_NAN = new Set(
  Object.values(primitives).filter(({ name }) => name !== 'pow' && name !== 'powabs'),
);

/** The tree's values, with NaN where an input is missing. */
export function predicted(tree: Tree, data: Inputs): Float64Array {
  const result = predictions(tree, data);
  // Only x^0, 1^x and the user's own functions can turn a missing cell into a number.
  const keepsNaN = tree.nodes.every((_, at) => KEEPING_NAN.has(primitiveAt(tree, at) ?? primitives.add));
  return keepsNaN ? result : withGaps(result, data);
}

/** The same array, with NaN on the rows where an input is missing. */
export function withGaps(result: Float64Array, { inputs }: Inputs): Float64Array {
  for (const { values } of inputs)
    for (let row = 0; row < values.length; row++) if (Number.isNaN(values[row])) result[row] = Number.NaN;
  return result;
}

/** How many rows have a cell outside its range. */
export function countOutside(frame: Frame, tree: Tree, ranges: readonly Range[]): number {
  const isOutside = new Uint8Array(frame.rows);
  let count = 0;
  for (const { name, min, max } of ranges) {
    const [{ values }] = columnsIn(frame, tree, [name]);
    for (let row = 0; row < values.length; row++) {
      if (isOutside[row] || !(values[row] < min || values[row] > max)) continue;
      isOutside[row] = 1;
      count++;
    }
  }
  return count;
}

/** The value for a row that has a finite number under each input's own name, without making a table of it. Undefined for anything else. */
export const rowFunctionOf = memoised((tree: Tree) => {
  const { variables, sources } = tree.vocabulary;
  const used = variablesRead(tree);
  // Closures call each other as deep as the tree is.
  const isPlain =
    used.length > 0 && depthOf(tree) < 1000 && !used.some((index) => sources.has(variables[index]));
  const inputs = new Float64Array(variables.length);
  let compiled: ReturnType<typeof asFunction> | undefined;
  return (row: Row): number | undefined => {
    if (!isPlain || Object.getPrototypeOf(row ?? 0) !== Object.prototype) return undefined;
    for (const index of used) {
      const cell = row[variables[index]];
      if (!Number.isFinite(cell)) return undefined;
      inputs[index] = cell as number;
    }
    compiled ??= asFunction(tree);
    return compiled(inputs);
  };
});

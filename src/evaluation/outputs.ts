import { indexOf, kindOf, VARIABLE } from '../encoding/node.js';
import type { Tree } from '../encoding/tree.js';
import type { Precision } from '../math/float.js';
import { VALUE_CELLS, writeValues } from './forward.js';
import { Machine, paddedRows } from './machine/machine.js';
import { CHUNK_BYTES, Program } from './machine/program.js';

const programs: { [P in Precision]?: Program } = {};

/**
 * A tree's value on each row, by the SIMD kernels. The columns are in the order of the tree's
 * vocabulary, and those that it does not use may be empty. Rows pass through a chunk at a time.
 */
export function outputs(
  tree: Tree,
  columns: readonly Float64Array[],
  rows: number,
  precision: Precision = 64,
): Float64Array {
  programs[precision] ??= new Program(new Machine(precision));
  const program = programs[precision];
  const { machine } = program;
  const { length } = tree.nodes;
  const used = [...new Set(tree.nodes.filter((node) => kindOf(node) === VARIABLE).map(indexOf))];
  program.clear(VALUE_CELLS * length, length + 1 + used.length, 0);
  const result = program.slot(length);
  const places: number[] = [];
  for (const [count, variable] of used.entries()) places[variable] = program.slot(length + 1 + count);
  writeValues(program, tree, { places, scales: places.map(() => 1) }, result, 'stack');

  const values = new Float64Array(rows);
  const { floats } = machine;
  const first = machine.indexOf(result);
  const chunk = CHUNK_BYTES / machine.floatBytes;
  for (let row = 0; row < rows; row += chunk) {
    const count = Math.min(chunk, rows - row);
    for (const variable of used)
      floats.set(columns[variable].subarray(row, row + count), machine.indexOf(places[variable]));
    program.run(program.start, 0, paddedRows(count));
    values.set(floats.subarray(first, first + count), row);
  }
  return values;
}

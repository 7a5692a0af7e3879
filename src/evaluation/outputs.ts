import { variablesRead } from '../encoding/subtrees.js';
import type { Tree } from '../encoding/tree.js';
import type { Precision } from '../math/float.js';
import { adjoints, derivativeCells, writeDerivatives } from './backward.js';
import { copy, VALUE_CELLS, writeValues } from './forward.js';
import type { Place } from './machine/instruction.js';
import { Machine, paddedRows } from './machine/machine.js';
import { CHUNK_BYTES, Program } from './machine/program.js';

const programs: { [P in Precision]?: Program } = {};

/** An empty program with the given room, and after that a slot for each variable that the tree uses. */
function streaming(tree: Tree, precision: Precision, cells: number, slots: number) {
  programs[precision] ??= new Program(new Machine(precision));
  const program = programs[precision];
  const { machine } = program;
  const used = variablesRead(tree);
  program.clear(cells, slots + used.length, 0);
  const places: Place[] = [];
  for (const [count, variable] of used.entries()) places[variable] = program.slot(slots + count);

  /** Runs the program on a chunk of rows at a time, and gathers what it leaves in the `results`. */
  function run(columns: readonly Float64Array[], rows: number, results: readonly Place[]): Float64Array[] {
    const gathered = results.map(() => new Float64Array(rows));
    const { floats } = machine;
    const chunk = CHUNK_BYTES / machine.floatBytes;
    const views = results.map((place) =>
      floats.subarray(machine.indexOf(place), machine.indexOf(place) + chunk),
    );
    for (let row = 0; row < rows; row += chunk) {
      const count = Math.min(chunk, rows - row);
      for (const variable of used)
        floats.set(columns[variable].subarray(row, row + count), machine.indexOf(places[variable]));
      program.run(program.start, 0, paddedRows(count));
      for (let at = 0; at < views.length; at++)
        gathered[at].set(count === chunk ? views[at] : views[at].subarray(0, count), row);
    }
    return gathered;
  }

  return { program, variables: { places, scales: places.map(() => 1) }, run };
}

/**
 * A tree's value on each row, by the SIMD kernels. The columns are in the order of the tree's
 * vocabulary, and those that it does not use may be empty.
 */
export function outputs(
  tree: Tree,
  columns: readonly Float64Array[],
  rows: number,
  precision: Precision = 64,
): Float64Array {
  const { length } = tree.nodes;
  const { program, variables, run } = streaming(tree, precision, VALUE_CELLS * length, length + 1);
  const result = program.slot(length);
  writeValues(program, tree, variables, result, 'asWritten');
  return run(columns, rows, [result])[0];
}

/** For each of the leaves, given in rising order, the derivative of `outputs` by that leaf's value. */
export function gradients(
  tree: Tree,
  leaves: readonly number[],
  columns: readonly Float64Array[],
  rows: number,
): Float64Array[] {
  const { length } = tree.nodes;
  const cells = (2 * VALUE_CELLS + derivativeCells(tree.vocabulary)) * (length + 1);
  const { program, variables, run } = streaming(tree, 64, cells, 3 * length + 2);
  writeValues(program, tree, variables, program.slot(3 * length), 'keepAll');
  const seed = program.constant(1).map(copy, program.slot(3 * length + 1));
  writeDerivatives(program, tree, variables, leaves, seed, length);
  const results = leaves.map((at) =>
    program.operand(adjoints.places[at], adjoints.weights[at]).map(copy, program.slot(2 * length + at)),
  );
  return run(columns, rows, results);
}

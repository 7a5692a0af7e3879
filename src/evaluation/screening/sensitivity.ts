import { apply, constant } from '../../encoding/build.js';
import { primitives } from '../../encoding/primitives.js';
import { splice, subtree } from '../../encoding/subtrees.js';
import type { Tree } from '../../encoding/tree.js';
import { adjoints, derivativeCells, writeDerivatives } from '../backward.js';
import { copy, tape, VALUE_CELLS, writeValues } from '../forward.js';
import type { Place } from '../machine/instruction.js';
import type { Rows } from '../training-data.js';
import type { Screen } from './screen.js';

/** On each row: a tree's output, a subtree's value, and the output's weighted derivative by that value. */
export function sensitivity(
  screen: Screen,
  tree: Tree,
  at: number,
  rows: Rows,
  [value, slope]: readonly Place[],
) {
  const { program, data, output } = screen.evaluator;
  // The derivative by a 0 that is added to the subtree. It comes right after the subtree's root.
  const probe = splice(tree, at, apply(primitives.add, subtree(tree, at), constant(tree.vocabulary, 0)));
  const { length } = probe.nodes;
  program.clear((VALUE_CELLS + derivativeCells(tree.vocabulary)) * length + 4, 2 * length, 0);
  writeValues(program, probe, data, output, 'keepAll');
  writeDerivatives(program, probe, data, [at + 1], data.rootWeights, length);
  program.operand(tape.places[at], tape.weights[at]).map(copy, value);
  program.operand(adjoints.places[at + 1], adjoints.weights[at + 1]).map(copy, slope);
  program.run(program.start, rows.from, rows.to);
  return {
    output: screen.read(output, rows),
    value: screen.read(value, rows),
    slope: screen.read(slope, rows),
  };
}

import { indexOf, kindOf, VARIABLE } from '../encoding/node.js';
import { edited, type Tree } from '../encoding/tree.js';
import { FLOATS } from '../math/float.js';
import { adjoints } from './backward.js';
import type { Evaluator } from './evaluator.js';
import { centring, VALUE_CELLS, writeValues } from './forward.js';
import type { Place } from './machine/instruction.js';

/** The cells that `writeDifferences` may use for each parameter. */
export const differenceCells = (length: number): number => VALUE_CELLS * length + 4;

/** As `writeDerivatives`, by forward differences: it computes the tree again for each wanted leaf. */
export function writeDifferences(
  { program, data, output, precision }: Evaluator,
  tree: Tree,
  wanted: readonly number[],
  seed: Place,
  firstSlot: number,
): void {
  for (const at of wanted) {
    const node = tree.nodes[at];
    const unit = kindOf(node) === VARIABLE ? 1 / data.scales[indexOf(node)] : 1;
    const step = Math.sqrt(FLOATS[precision].epsilon) * (Math.abs(tree.values[at]) || unit);
    const moved = edited(tree, (_, values) => {
      values[at] += step;
    });
    const slot = program.slot(firstSlot + at);
    writeValues(program, moved, data, slot, 'stack');
    adjoints.places[at] = program.operand(slot).operand(output).operand(seed).map(centring, slot);
    adjoints.weights[at] = 1 / step;
  }
}

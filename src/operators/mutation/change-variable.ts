import { isTunable, kindOf, VARIABLE, variableNode } from '../../encoding/node.js';
import { edited } from '../../encoding/tree.js';
import { finiteOr, unitOf } from '../creation/symbols.js';
import { atRandomNode, type TreeMutation } from './tree-mutation.js';

/** Makes one variable any of the inputs. Its weight keeps its size relative to the space's units. */
export const changeVariable = (): TreeMutation =>
  atRandomNode(
    'changeVariable',
    (node) => kindOf(node) === VARIABLE,
    (tree, at, { space }, random) =>
      edited(tree, (nodes, values) => {
        const old = nodes[at];
        nodes[at] = variableNode(random.below(space.vocabulary.variables.length), isTunable(old));
        if (!isTunable(old)) return;
        const unit = unitOf(space, nodes[at]);
        values[at] = finiteOr(unit, (values[at] / unitOf(space, old)) * unit);
      }),
  );

import { fixedNode } from '../../encoding/node.js';
import { isExponent } from '../../encoding/subtrees.js';
import { edited, type Tree } from '../../encoding/tree.js';
import { natsToState, type Verdict } from '../judge.js';
import { simpleNumbers } from './simple-numbers.js';
import type { Workshop } from './workshop.js';

/** Exponents are simple numbers far more often than coefficients are. */
const EXPONENT_BONUS = 2;
const MOST_FAILURES = 4;

/** The tree with one constant fixed at a value, and the others moved to make up for that. */
export function pinned(
  { tree, covariance: { parameters, matrix } }: Verdict,
  index: number,
  value: number,
): Tree {
  const row = index * parameters.length;
  const pull = (value - tree.values[parameters[index]]) / matrix[row + index];
  return edited(tree, (nodes, values) => {
    for (const [other, at] of parameters.entries()) values[at] += matrix[row + other] * pull || 0;
    values[parameters[index]] = value;
    nodes[parameters[index]] = fixedNode(nodes[parameters[index]]);
  });
}

/** For each constant, the simple number that explains it best, if that beats leaving it free. */
function proposals({ tree, covariance: { parameters, matrix } }: Verdict, sacrifice: number) {
  return parameters.flatMap((at, index) => {
    const size = Math.abs(tree.values[at]);
    const deviation = Math.sqrt(matrix[index * (parameters.length + 1)]);
    const freedom = natsToState(size, deviation) + (isExponent(tree, at) ? EXPONENT_BONUS : 0);
    let best = { index, value: 0, allowance: 0, gain: 0 };
    for (const { value, nats } of simpleNumbers()) {
      // A 1 takes no room at all, so a constant that the data leaves open becomes one.
      const allowance = Math.min(freedom - (value === 1 ? 0 : nats), sacrifice);
      const z = (size - value) / deviation;
      const gain = freedom - (value === 1 ? 0 : nats) - (z * z) / 2;
      if (gain > best.gain && (z * z) / 2 < allowance)
        best = { index, value: tree.values[at] < 0 ? -value : value, allowance, gain };
    }
    return best.gain > 0 ? [best] : [];
  });
}

/** Fixes one constant at a whole number, a simple fraction or a multiple of π, if the noise allows it. */
export function snapped(verdict: Verdict, workshop: Workshop): Verdict | undefined {
  const likeliest = proposals(verdict, workshop.sacrifice).sort((a, b) => b.gain - a.gain);
  for (const { index, value, allowance } of likeliest.slice(0, MOST_FAILURES)) {
    const goal = verdict.nats + allowance;
    const next = workshop.settle(pinned(verdict, index, value), goal);
    if (next && next.nats <= goal && next.covariance.parameters.length < verdict.covariance.parameters.length)
      return next;
  }
  return undefined;
}

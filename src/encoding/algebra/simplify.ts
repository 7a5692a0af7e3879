import { printedSize } from '../format.js';
import type { Tree } from '../tree.js';
import { normalForm } from './normal-form.js';
import { type Style, written } from './written.js';

export interface SimplifyOptions extends Pick<Style, 'functions'> {
  /** For each variable, whether it may be taken to be above 0, so that `sqrt(x^2)` is `x`. */
  readonly positive?: readonly boolean[];
}

const haveOneShape = ({ nodes: a }: Tree, { nodes: b }: Tree): boolean =>
  a.length === b.length && a.every((node, at) => node === b[at]);

/**
 * The tree in canonical form, with constants folded, like terms and factors collected, and operands
 * in order. Up to rounding, it has the same value wherever the original is defined. It is never
 * larger as printed, and simplifying it again changes nothing.
 *
 * @example format(simplify(parse('x + x + y * x / y', xy))) // 3 * x
 */
export function simplify(tree: Tree, { positive, functions }: SimplifyOptions = {}): Tree {
  if (!tree.values.every(Number.isFinite)) return tree;
  const rewritten = (old: Tree) => written(normalForm(old, positive), old.vocabulary, { functions });
  let best = tree;
  let next = rewritten(best);
  for (;;) {
    const saved = printedSize(best) - printedSize(next);
    if (saved < 0 || (saved === 0 && haveOneShape(best, next))) return best;
    const after = rewritten(next);
    // A step that saves nothing is taken only if it leads somewhere, or two forms could alternate for ever.
    const settles =
      haveOneShape(next, after) ||
      printedSize(after) !== printedSize(next) ||
      haveOneShape(after, rewritten(after));
    if (saved === 0 && !settles) return best;
    [best, next] = [next, after];
  }
}

import {
  apply,
  atRandomNode,
  constant,
  isLeaf,
  isWithin,
  primitives,
  splice,
  subtree,
  type TreeMutation,
} from 'cistron';

const { add, div } = primitives;

/** Turns a leaf `t` into `t / (k + t)`: the way that the rate of an enzyme levels off. */
export const saturate = (): TreeMutation =>
  atRandomNode('saturate', isLeaf, (tree, at, { space }, random) => {
    const t = subtree(tree, at);
    const k = constant(tree.vocabulary, random.uniform());
    const child = splice(tree, at, apply(div, t, apply(add, k, t)));
    return isWithin(child, space.limits) ? child : tree;
  });

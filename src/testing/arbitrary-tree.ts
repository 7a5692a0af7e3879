import * as fc from 'fast-check';
import { apply, leaf } from '../encoding/build.js';
import { format } from '../encoding/format.js';
import { constantNode, isLeaf, variableNode } from '../encoding/node.js';
import type { Primitive } from '../encoding/primitive.js';
import { primitives } from '../encoding/primitives.js';
import { childrenAt, rootOf, splice } from '../encoding/subtrees.js';
import { edited, type Limits, type Tree } from '../encoding/tree.js';
import { type Vocabulary, vocabulary as vocabularyOf } from '../encoding/vocabulary.js';
import type { TreeOptions } from '../operators/tree-space.js';
import { printedAs } from './printed.js';

const LARGEST: Limits = { maxLength: 40, maxDepth: 10 };

/** Limits from a lone leaf up to the given ones. */
export const arbitraryLimits = ({ maxLength, maxDepth }: Limits = LARGEST): fc.Arbitrary<Limits> =>
  fc.record(
    { maxLength: fc.integer({ min: 1, max: maxLength }), maxDepth: fc.integer({ min: 1, max: maxDepth }) },
    { noNullPrototype: true },
  );

/** Sets of the given functions, by default of the built-in ones. A set may be empty. */
export const arbitraryPrimitives = (
  from: readonly Primitive[] = Object.values(primitives),
): fc.Arbitrary<Primitive[]> =>
  fc.oneof(fc.subarray([...from], { maxLength: Math.min(3, from.length) }), fc.subarray([...from]));

export type LeafOptions = Pick<TreeOptions, 'frequencies' | 'fixedConstants' | 'weights'>;

/** The options of `trees` that say which leaves a tree may have. */
export const arbitraryLeafOptions = (): fc.Arbitrary<LeafOptions> =>
  fc.record(
    {
      frequencies: fc.constantFrom<LeafOptions['frequencies']>(
        {},
        { variable: 5 },
        { constant: 0 },
        { variable: 0 },
      ),
      fixedConstants: fc.boolean(),
      weights: fc.constantFrom('relative', 'absolute', 'none'),
    },
    { noNullPrototype: true },
  );

export interface ArbitraryTreeOptions {
  /** The variables x, y and z by default. */
  readonly vocabulary?: Vocabulary;
  /** All of the vocabulary's by default. */
  readonly functions?: readonly Primitive[];
  /** 40 nodes and 10 levels by default. */
  readonly limits?: Limits;
  /** Constants and weights; by default eighths from −5 to 5, which print briefly. */
  readonly values?: fc.Arbitrary<number>;
  /** A share of 0 rules out variables, and one of 1 constants. Both appear by default. */
  readonly symbols?: { readonly variableShare: number };
  readonly fixedConstants?: boolean;
  readonly plainVariables?: boolean;
}

/**
 * Trees of every shape within the limits, with fixed and tunable leaves. A failing one shrinks
 * until no node can be taken out, and is reported as a formula. A `TreeSpace` serves as options.
 *
 * @example await fc.assert(fc.property(arbitraryTree(), (tree) => depthOf(tree) <= tree.nodes.length));
 */
export const arbitraryTree = ({
  vocabulary = vocabularyOf(['x', 'y', 'z']),
  functions = vocabulary.functions,
  limits = LARGEST,
  values = fc.integer({ min: -40, max: 40 }).map((eighths) => eighths / 8),
  symbols = { variableShare: vocabulary.variables.length > 0 ? 0.5 : 0 },
  fixedConstants = false,
  plainVariables = false,
}: ArbitraryTreeOptions = {}): fc.Arbitrary<Tree> =>
  new Trees({ vocabulary, functions, limits, values, symbols, fixedConstants, plainVariables });

const reported = (tree: Tree): fc.Value<Tree> =>
  new fc.Value(
    printedAs(tree, () => format(tree)),
    undefined,
  );

// It shares no code with the creators, so that it can test them and reach the shapes they never make.
class Trees extends fc.Arbitrary<Tree> {
  constructor(readonly options: Required<ArbitraryTreeOptions>) {
    super();
  }

  generate(random: fc.Random, bias: number | undefined): fc.Value<Tree> {
    const { vocabulary, functions, limits, values, symbols, fixedConstants, plainVariables } = this.options;

    function grow(length: number, depth: number): Tree {
      const fitting = depth > 1 ? functions.filter(({ arity }) => arity < length) : [];
      if (fitting.length === 0) {
        const { value } = values.generate(random, bias);
        const tunable = random.nextInt(0, 3) > 0;
        if (symbols.variableShare === 0 || (symbols.variableShare < 1 && random.nextInt(0, 2) === 0))
          return leaf(vocabulary, constantNode(tunable && !fixedConstants), value);
        const index = random.nextInt(0, vocabulary.variables.length - 1);
        const weighted = tunable && !plainVariables;
        return leaf(vocabulary, variableNode(index, weighted), weighted ? value : 1);
      }
      // Most built-in functions are unary, so a uniform draw would seldom branch.
      const branching = fitting.filter(({ arity }) => arity > 1);
      const pool = branching.length > 0 && random.nextInt(0, 1) === 1 ? branching : fitting;
      const primitive = pool[random.nextInt(0, pool.length - 1)];
      const args: Tree[] = [];
      let left = length - 1;
      for (let later = primitive.arity - 1; later >= 0; later--) {
        const arg = grow(later === 0 ? left : random.nextInt(1, left - later), depth - 1);
        left -= arg.nodes.length;
        args.push(arg);
      }
      return apply(primitive, ...args);
    }

    return reported(grow(random.nextInt(1, limits.maxLength), limits.maxDepth));
  }

  canShrinkWithoutContext(_: unknown): _ is Tree {
    return false;
  }

  shrink(tree: Tree): IteratorObject<fc.Value<Tree>> {
    const { symbols, fixedConstants } = this.options;
    const plainest = symbols.variableShare < 1 ? constantNode(!fixedConstants) : variableNode(0, false);
    return simplerThan(tree, leaf(tree.vocabulary, plainest, 1)).map(reported);
  }
}

/** Each tree has fewer nodes or a plainer number, so shrinking ends. The boldest cuts come first. */
function* simplerThan(tree: Tree, one: Tree): Generator<Tree> {
  for (let at = rootOf(tree); at >= 0; at--) {
    if (isLeaf(tree.nodes[at])) continue;
    yield splice(tree, at, one);
    for (const child of childrenAt(tree, at)) yield splice(tree, at, tree, child);
  }
  for (const [at, value] of tree.values.entries()) {
    if (!isLeaf(tree.nodes[at]) || value === 1) continue;
    const isFraction = Number.isFinite(value) && !Number.isInteger(value);
    for (const plainer of isFraction ? [1, Math.round(value)] : [1]) {
      yield edited(tree, (_, values) => {
        values[at] = plainer;
      });
    }
  }
}

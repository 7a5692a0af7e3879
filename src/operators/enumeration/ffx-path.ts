import { apply, constant, leaf } from '../../encoding/build.js';
import { indexOf, isTunable, tunableNode } from '../../encoding/node.js';
import { primitives } from '../../encoding/primitives.js';
import { isWithin } from '../../encoding/subtrees.js';
import type { Tree } from '../../encoding/tree.js';
import { elasticNet, lazyGram } from '../../evaluation/elastic-net.js';
import { outputs } from '../../evaluation/outputs.js';
import { dot, productOf } from '../../evaluation/screening/vectors.js';
import { unitColumn } from '../../evaluation/unit-column.js';
import { wholePower } from '../../math/float.js';
import { named } from '../named.js';
import type { Expansion } from '../stages/branch-out.js';
import type { TreeContext, TreeSpace } from '../tree-space.js';
import { univariateBases } from './ffx-bases.js';

const { add, mul, div } = primitives;

/** Which bases a path may use, besides the inputs themselves. All of them at once would be too many. */
export const FFX_VARIANTS: readonly (readonly ('curved' | 'hinged' | 'products' | 'denominator')[])[] = [
  ['hinged', 'products'],
  ['curved', 'products'],
  ['products'],
  ['products', 'denominator'],
  ['curved', 'denominator'],
];

const PATH = {
  lasso: 0.95,
  penalties: Array.from({ length: 48 }, (_, step) => wholePower(0.8, step + 1)),
  free: 0,
};
const MOST_BASES = 250;
/** Products are formed among this many bases: the first to enter a path without them. */
const MOST_FACTORS = 16;
/** A path holds at most this many numbers, 160 MB of them. With more bases, those nearest the target stay. */
const MOST_CELLS = 2e7;

interface Term {
  readonly tree: Tree;
  /** y = a / (1 + b) is linear in its coefficients as y = a − b·y. */
  readonly isBelow?: boolean;
}

/** FFX counts a formula's bases: each has one tunable coefficient, and so has the offset. */
export const basesIn = ({ nodes }: Tree): number => nodes.filter(isTunable).length - 1;

function* pathOver(terms: readonly Term[], context: TreeContext) {
  const { inputs, target, weights, rows } = context.space.problem;
  const columns = inputs.map(({ values }) => values);
  function columnOf({ tree, isBelow }: Term) {
    const values = outputs(tree, columns, rows);
    return unitColumn(isBelow ? productOf(values, target.values) : values, weights);
  }
  const y = unitColumn(target.values, weights);
  const room = Math.floor(MOST_CELLS / rows);
  const closeness = (term: Term) => Math.abs(dot(columnOf(term).column, y.column)) || 0;
  const kept =
    terms.length <= room
      ? terms
      : terms
          .map((term) => ({ term, merit: closeness(term) }))
          .sort((a, b) => b.merit - a.merit)
          .slice(0, room)
          .map(({ term }) => term);
  const parts = kept
    .map((term) => ({ ...term, ...columnOf(term) }))
    .filter(({ deviation }) => Number.isFinite(deviation));
  context.spend(terms.length);
  for (const coefficients of elasticNet(lazyGram([...parts.map(({ column }) => column), y.column]), PATH)) {
    const used = parts.flatMap(({ tree, isBelow, mean, deviation }, at) =>
      coefficients[at] ? { tree, isBelow, mean, slope: (coefficients[at] * y.deviation) / deviation } : [],
    );
    if (used.length > MOST_BASES) return;
    yield { used, offset: used.reduce((sum, { mean, slope }) => sum - slope * mean, y.mean) };
  }
}

const times = (factor: number, base: Tree): Tree =>
  base.nodes.length === 1
    ? leaf(base.vocabulary, tunableNode(base.nodes[0]), factor)
    : apply(mul, constant(base.vocabulary, factor), base);

/** An indicator is its own square. */
const isIndicator = ({ nodes, vocabulary }: Tree) =>
  nodes.length === 1 && vocabulary.sources.has(vocabulary.variables[indexOf(nodes[0])]);

function productsAmong(bases: readonly Tree[], context: TreeContext): Tree[] {
  const entered = new Set<Tree>();
  for (const { used } of pathOver(
    bases.map((tree) => ({ tree })),
    context,
  )) {
    for (const { tree } of used) entered.add(tree);
    if (entered.size >= MOST_FACTORS) break;
  }
  const factors = [...entered].slice(0, MOST_FACTORS);
  return factors.flatMap((one, at) =>
    factors.slice(at + Number(isIndicator(one))).map((other) => apply(mul, one, other)),
  );
}

/**
 * The formulas along an elastic net's path (McConaghy 2011), from no base to as many as the limits allow.
 * The slot's index picks one of the `FFX_VARIANTS`.
 */
export const ffxPath = (): Expansion<Tree, TreeSpace> =>
  named('ffxPath', (_, context) => {
    const { space, index } = context;
    const { vocabulary, functions, limits, problem } = space;
    const variant = FFX_VARIANTS[index % FFX_VARIANTS.length];
    const { plain, curved, hinged } = univariateBases(space);
    const single = [
      ...plain,
      ...(variant.includes('curved') ? curved : []),
      ...(variant.includes('hinged') ? hinged : []),
    ];
    const products =
      variant.includes('products') && functions.includes(mul) ? productsAmong(single, context) : [];
    const below = variant.includes('denominator') && functions.includes(div) ? single : [];
    const terms = [
      ...[...single, ...products].map((tree) => ({ tree })),
      ...below.map((tree) => ({ tree, isBelow: true })),
    ];

    const sum = (start: Tree, parts: readonly { tree: Tree; slope: number }[], sign: number) =>
      parts.reduce((all, { tree, slope }) => apply(add, all, times(sign * slope, tree)), start);
    const columns = problem.inputs.map(({ values }) => values);
    const formulas: Tree[] = [];
    for (const { used, offset } of pathOver(terms, context)) {
      const { above = [], under } = Object.groupBy(used, ({ isBelow }) => (isBelow ? 'under' : 'above'));
      const numerator = sum(constant(vocabulary, offset), above, 1);
      const denominator = under && sum(constant(vocabulary, 1, { fixed: true }), under, -1);
      const formula = denominator ? apply(div, numerator, denominator) : numerator;
      if (!isWithin(formula, limits)) break;
      // A denominator that changes sign has a pole among the rows.
      if (!denominator || outputs(denominator, columns, problem.rows).every((value) => value > 0))
        formulas.push(formula);
    }
    return [constant(vocabulary, 0), ...formulas];
  });

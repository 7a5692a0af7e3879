import { evenBlocks, unitsIn } from '../data/blocks.js';
import type { Problem } from '../data/problem.js';
import { apply, constant, variable } from '../encoding/build.js';
import { primitives } from '../encoding/primitives.js';
import type { Tree } from '../encoding/tree.js';
import { elasticNet, type Gram, gramOf, residualSquares } from '../evaluation/elastic-net.js';
import { ln } from '../evaluation/likelihood.js';
import { unitColumn } from '../evaluation/unit-column.js';
import { lowest } from '../math/lowest.js';
import type { Verdict } from './judge.js';
import { predictions } from './score.js';

const FOLDS = 10;
const ROWS = { least: 20, most: 2000, mostPerInput: 150 };
const MOST_INPUTS = 150;
const LASSO_SHARES = [0.95, 0.25];
const PENALTIES = [
  4, 1, 0.6, 0.4, 0.28, 0.2, 0.14, 0.1, 0.07, 0.05, 0.035, 0.025, 0.017, 0.011, 0.007, 0.004,
];
/** What a longer formula must gain on rows left out: nats, more for each term, and a share of the target's variance. */
const LEAST_GAIN = { nats: 1.5, perTerm: 0.02, share: 0.01 };

const { add, mul } = primitives;

/** The elastic nets of the columns, with their squared errors on rows left out. The target is the last column. */
function validatedNets(columns: readonly Float64Array[], free: number, blocks: Int32Array) {
  const order = blocks.map((_, row) => row);
  const whole = gramOf(columns, order);
  const folds = Array.from({ length: FOLDS }, (_, fold) => {
    const held = gramOf(
      columns,
      order.filter((row) => blocks[row] === fold),
    );
    const rest: Gram = whole.map((sums, one) => sums.map((sum, other) => sum - held[one][other]));
    return { held, rest };
  });
  return LASSO_SHARES.flatMap((lasso) => {
    const path = (gram: Gram) => [...elasticNet(gram, { lasso, penalties: PENALTIES, free })];
    const errors = folds.map(({ held, rest }) => path(rest).map((net) => residualSquares(held, net)));
    return path(whole).map((coefficients, step) => ({
      coefficients,
      terms: coefficients.slice(free).filter((value) => value !== 0).length,
      error: errors.reduce((sum, ofFold) => sum + ofFold[step], 0),
    }));
  });
}

/**
 * With few rows, many inputs may each matter too little to earn a term, and yet matter together.
 * This gives the formula plus an elastic net of the inputs, or such a net alone, if cross-validation
 * clearly prefers one that `admits` passes. Its numbers are shrunk on purpose, so never refit them.
 */
export function withShrunkTerms(
  verdict: Verdict,
  problem: Problem,
  admits: (tree: Tree) => boolean,
): Tree | undefined {
  const { rows, inputs, target, weights } = problem;
  const { tree: formula, error, covariance } = verdict;
  const isWorthTrying =
    rows >= ROWS.least &&
    unitsIn(problem) >= FOLDS &&
    rows <= Math.min(ROWS.most, ROWS.mostPerInput * inputs.length);
  if (!isWorthTrying || inputs.length > MOST_INPUTS || error < LEAST_GAIN.share) return undefined;

  const blocks = evenBlocks(problem, FOLDS, 0);
  const number = (value: number) => constant(formula.vocabulary, value);
  const y = unitColumn(target.values, weights);
  const ones = new Float64Array(rows).map((_, row) => Math.sqrt(weights?.[row] ?? 1));
  const kept = {
    ...unitColumn(predictions(formula, problem), weights),
    times: (factor: number) => apply(mul, number(factor), formula),
  };
  const plain = inputs.map(({ name, values }) => ({
    ...unitColumn(values, weights),
    times: (factor: number) => variable(formula.vocabulary, name, factor),
  }));

  function netsOver(parts: typeof plain, free: number, optimism: number) {
    function treeOf(coefficients: Float64Array): Tree {
      const used = parts.flatMap((part, at) =>
        coefficients[at + 1] ? { part, slope: (coefficients[at + 1] * y.deviation) / part.deviation } : [],
      );
      const offset = used.reduce((sum, { part, slope }) => sum - slope * part.mean, y.mean);
      return used.reduce((sum, { part, slope }) => apply(add, sum, part.times(slope)), number(offset));
    }
    return validatedNets([ones, ...parts.map(({ column }) => column), y.column], free, blocks).map((net) => ({
      ...net,
      nats: (rows / 2) * ln(net.error) + optimism + LEAST_GAIN.perTerm * net.terms,
      tree: () => treeOf(net.coefficients),
    }));
  }

  // The folds refit only the formula's scale and offset, so its other constants have seen every row.
  const [alone, ...others] = netsOver([kept, ...plain], 2, Math.max(covariance.parameters.length - 2, 0));
  const better = [...others, ...netsOver(plain, 1, 0)].filter(
    (net) =>
      net.nats < alone.nats - LEAST_GAIN.nats &&
      net.error < alone.error - LEAST_GAIN.share &&
      admits(net.tree()),
  );
  return better.length > 0 ? lowest(better, ({ nats }) => nats).tree() : undefined;
}

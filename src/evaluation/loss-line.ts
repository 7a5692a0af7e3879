import { memoised } from '../math/memoised.js';
import { add, mul, square, sub } from '../math/term.js';
import type { Evaluator, Score } from './evaluator.js';
import { type Criterion, closestResidual, type Loss } from './losses.js';
import { summing } from './machine/routine.js';
import type { Rows } from './training-data.js';

const MOST_PASSES = 24;
/** A step is not tried if it promises less than this share of the cost. */
const TOLERANCE = 1e-5;
const CELLS = 10;
const SUMS = 6;

/** The cost of the line `scale · x + offset`, with its gradient and curvature in the offset and the scale. */
const newtonSums = memoised(({ cost, slope, curvature }: Loss) =>
  summing(9, (value, shift, gain, scale, offset, rootWeight, target, unit, closest) => {
    const x = mul(sub(value, shift), gain);
    const [total, pull, bend] = [cost, slope, curvature].map((term) =>
      mul(term(add(mul(x, scale), offset), target, unit, closest), square(rootWeight)),
    );
    return [total, pull, mul(pull, x), bend, mul(bend, x), mul(bend, square(x))];
  }),
);

/**
 * The total loss of the values that the evaluator last computed. If the criterion asks for it,
 * Newton's method first moves the least-squares line to the one with the least loss.
 */
export function lossOfLine(
  { program, data, output }: Evaluator,
  { shift, slope: gain, intercept }: Score,
  { loss, scaled, scaledForLoss }: Criterion,
  rows: Rows,
): Score {
  const { unit, mean } = data;
  const { weight } = data.sums(rows.from, rows.to);
  function attempt(scale: number, offset: number, lastCost: number) {
    program.clear(CELLS, 0, SUMS);
    program.operand(output).constant(shift).constant(gain).constant(scale).constant(offset);
    program.operand(data.rootWeights).operand(data.target).constant(unit);
    program.constant(closestResidual(lastCost / weight, unit)).sum(newtonSums(loss));
    program.run(program.start, rows.from, rows.to);
    const [cost, pull, pullX, bend, bendX, bendXX] = Array.from({ length: SUMS }, (_, at) =>
      program.total(at),
    );
    const byScale = gain === 0 ? 0 : (bendX * pull - bend * pullX) / (bend * bendXX - bendX * bendX);
    const byOffset = -(pull + bendX * byScale) / bend;
    return { scale, offset, cost, byScale, byOffset, promise: -(pull * byOffset + pullX * byScale) / 2 };
  }

  let best = attempt(unit, intercept * unit + mean, Infinity);
  if (scaled && scaledForLoss) {
    // The least-squares line can leave a loss's domain, as a negative count does.
    if (!Number.isFinite(best.cost)) best = attempt(0, mean, Infinity);
    for (
      let pass = 1, stride = 1;
      pass < MOST_PASSES && stride * best.promise > TOLERANCE * best.cost;
      pass++
    ) {
      const next = attempt(
        best.scale + stride * best.byScale,
        best.offset + stride * best.byOffset,
        best.cost,
      );
      // Reweighting takes steps that are too short, so the stride grows while that pays.
      stride =
        next.cost < best.cost - 1.5 * best.promise * stride
          ? 2 * stride
          : next.cost < best.cost
            ? 1
            : stride / 4;
      if (next.cost < best.cost) best = next;
    }
  }
  return {
    error: best.cost,
    shift,
    slope: (gain * best.scale) / unit,
    intercept: (best.offset - mean) / unit,
  };
}

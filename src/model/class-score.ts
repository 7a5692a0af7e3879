import type { Problem } from '../data/problem.js';

/** How well labels are predicted. A row with no prediction counts as wrong. */
export interface ClassScore {
  readonly accuracy: number;
  /** The mean over the classes of each against the rest. Null if the rows hold one class, or a probability is undefined. */
  readonly auc: number | null;
  readonly logLoss: number | null;
  /** The rows of each true class, by the class predicted. */
  readonly confusion: readonly (readonly number[])[];
  readonly rows: number;
  /** Absent if there are none. */
  readonly undefinedRows?: number;
}

/** Rounding makes 0 of smaller probabilities. */
const LEAST_PROBABILITY = 1e-16;

/** The place of the likeliest class on a row, or −1 if it is undefined. The first wins a tie. */
export function likeliest(probabilities: readonly Float64Array[], row: number): number {
  let best = 0;
  for (let place = 1; place < probabilities.length; place++)
    if (probabilities[place][row] > probabilities[best][row]) best = place;
  return Number.isNaN(probabilities[best][row]) ? -1 : best;
}

/** The chance that a row of the class has a higher probability than one outside it. Ties count half. */
function areaUnderCurve(probabilities: Float64Array, place: number, { target, weights }: Problem): number {
  const order = Uint32Array.from(probabilities.keys()).sort((a, b) => probabilities[a] - probabilities[b]);
  let [area, inside, outside, tiedInside, tiedOutside] = [0, 0, 0, 0, 0];
  for (const [at, row] of order.entries()) {
    if (target.values[row] === place) tiedInside += weights?.[row] ?? 1;
    else tiedOutside += weights?.[row] ?? 1;
    if (probabilities[order[at + 1]] === probabilities[row]) continue;
    area += tiedInside * (outside + tiedOutside / 2);
    [inside, outside, tiedInside, tiedOutside] = [inside + tiedInside, outside + tiedOutside, 0, 0];
  }
  return area / (inside * outside);
}

/** The problem's target holds each row's place among the classes. */
export function classScore(probabilities: readonly Float64Array[], problem: Problem): ClassScore {
  const { rows, target, weights } = problem;
  const confusion = probabilities.map(() => probabilities.map(() => 0));
  let [total, right, loss, undefinedRows] = [0, 0, 0, 0];
  for (let row = 0; row < rows; row++) {
    const [truth, guess, weight] = [target.values[row], likeliest(probabilities, row), weights?.[row] ?? 1];
    total += weight;
    if (guess < 0) undefinedRows++;
    else confusion[truth][guess]++;
    if (guess === truth) right += weight;
    loss -= weight * Math.log(Math.max(probabilities[truth][row], LEAST_PROBABILITY));
  }
  const accuracy = right / total;
  if (undefinedRows > 0) return { accuracy, auc: null, logLoss: null, confusion, rows, undefinedRows };
  const areas = probabilities
    .map((each, place) => areaUnderCurve(each, place, problem))
    .filter(Number.isFinite);
  const auc = areas.length > 0 ? areas.reduce((sum, area) => sum + area) / areas.length : null;
  return { accuracy, auc, logLoss: loss / total, confusion, rows };
}

import { Random } from 'cistron';

/** log(x + 1) + log(x² + 1): 20 training rows from [0, 2], and then 500 test rows. */
export function nguyen7(seed) {
  const random = new Random(seed);
  const x = Array.from({ length: 520 }, () => 2 * random.uniform());
  return { x, y: x.map((value) => Math.log(value + 1) + Math.log(value * value + 1)) };
}

export const NGUYEN_ROWS = { train: [0, 20], test: [20, 520] };

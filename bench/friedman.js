import { Random } from 'cistron';

/** Friedman's first function of ten inputs, five of them idle. Its noise keeps a search from ever being done. */
export function friedman(rows) {
  const random = new Random(1);
  return Array.from({ length: rows }, () => {
    const x = Array.from({ length: 10 }, () => random.uniform());
    const signal = 10 * Math.sin(Math.PI * x[0] * x[1]) + 20 * (x[2] - 0.5) ** 2 + 10 * x[3] + 5 * x[4];
    return {
      ...Object.fromEntries(x.map((value, at) => [`x${at + 1}`, value])),
      y: signal + random.normal(),
    };
  });
}

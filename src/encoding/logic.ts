/**
 * Comparisons, connectives and `if`, over 0 for false and 1 for true. As formulas, they run on the kernels
 * and export. `if` computes both branches, and is undefined wherever either is.
 */
export const LOGIC = {
  less: 'less(a, b) = ceil(fmin(fmax(b - a, 0), 1))',
  greater: 'greater(a, b) = ceil(fmin(fmax(a - b, 0), 1))',
  and: 'and(a, b) = a * b',
  or: 'or(a, b) = fmax(a, b)',
  not: 'not(a) = 1 - a',
  if: 'if(test, a, b) = test * a + (1 - test) * b',
};

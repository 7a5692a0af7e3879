/** The functions that `fit` uses unless it is told otherwise. */
export const DEFAULT_SYMBOLS = [
  'add',
  'sub',
  'mul',
  'div',
  'square',
  'pow',
  'sqrt',
  'exp',
  'log',
  'sin',
  'cos',
  'tanh',
];

// What the printer and the parser must agree on. A higher number binds more tightly.
export const SUM = 1;
export const PRODUCT = 2;
export const NEGATION = 3;
export const POWER = 4;

export const BINDING = { '+': SUM, '-': SUM, '*': PRODUCT, '/': PRODUCT, '^': POWER } as const;

export const IDENTIFIER = String.raw`[\p{L}_][\p{L}\p{Nd}_]*`;

import type { Language } from './language.js';
import { stringLiteral } from './literals.js';

/** An ES module that exports `predict(row)`. */
export const javascript: Language = {
  infinity: 'Infinity',
  notANumber: 'NaN',
  pi: 'Math.PI',
  variable: ({ place }) => `x[${place}]`,
  call: (name, args) => `Math.${name}(${args})`,
  document: (formula, inputs, target) => `export const target = ${stringLiteral(target)};
export const inputs = [${inputs.map(({ name }) => stringLiteral(name)).join(', ')}];

/** A row maps column names to numbers. A missing value gives NaN. */
export function predict(row) {
  const x = inputs.map((name) => {
    if (!(name in row)) throw new Error(\`The row has no column "\${name}".\`);
    return String(row[name] ?? "").trim() === "" ? NaN : Number(row[name]);
  });
  if (x.some(Number.isNaN)) return NaN;
  return ${formula};
}`,
};

import { type Input, type Language, levelsOf } from './language.js';
import { stringLiteral } from './literals.js';

function reading(input: Input): string {
  const cell = `cells[${input.place}]`;
  const levels = levelsOf(input);
  if (levels) return `[${levels.map(stringLiteral).join(', ')}].includes(${cell}) ? ${cell} : NaN`;
  if (input.source) return `/^(true|1)$/i.test(${cell}) ? 1 : /^(false|0)$/i.test(${cell}) ? 0 : NaN`;
  return `${cell} === "" ? NaN : Number(${cell})`;
}

/** An ES module that exports `predict(row)`. */
export const javascript: Language = {
  comment: '//',
  infinity: 'Infinity',
  notANumber: 'NaN',
  pi: 'Math.PI',
  variable: ({ place }) => `x[${place}]`,
  indicator: ({ place }, level) => `Number(x[${place}] === ${stringLiteral(level)})`,
  call: (name, args) => `Math.${name}(${args})`,
  choice: (scores, labels) =>
    `((p) => [${labels.map((label) => (typeof label === 'string' ? stringLiteral(label) : label)).join(', ')}][p.indexOf(Math.max(...p))] ?? NaN)([${scores.join(', ')}])`,
  step: (index, _, formula) => `${index === 0 ? '  const s = [];\n' : ''}  s[${index}] = ${formula};\n`,
  document: (formula, inputs, target, steps = '') => `export const target = ${stringLiteral(target)};
export const inputs = [${inputs.map(({ name }) => stringLiteral(name)).join(', ')}];

/** A row maps column names to values. A missing value gives NaN. */
export function predict(row) {
  const cells = inputs.map((name) => {
    if (!(name in row)) throw new Error(\`The row has no column "\${name}".\`);
    return String(row[name] ?? "").trim();
  });
  const x = [${inputs.map((input) => `\n    ${reading(input)},`).join('')}
  ];
  if (x.some(Number.isNaN)) return NaN;
${steps}  return ${formula};
}`,
};

import type { Label } from '../../data/labels.js';
import { type Input, type Language, levelsOf } from './language.js';
import { floatLiteral, stringLiteral } from './literals.js';

const POWER = `

def power(a, b):
    """Unlike np.power, it does not turn an undefined exponent into 1."""
    return np.where((np.abs(a) == 1) & ~np.isfinite(b), np.nan, np.power(a, b))
`;

const LEVEL = `

def level(cells, levels):
    """Each cell's place among the levels, or NaN."""
    places = {name: float(place) for place, name in enumerate(levels)}
    return np.vectorize(lambda cell: places.get(str(cell).strip(), np.nan), otypes=[float])(cells)
`;

const BOOLEAN = `

def boolean(cells):
    values = {"false": 0.0, "0": 0.0, "0.0": 0.0, "true": 1.0, "1": 1.0, "1.0": 1.0}
    return np.vectorize(lambda cell: values.get(str(cell).strip().lower(), np.nan), otypes=[float])(cells)
`;

const LIKELIEST = `

def likeliest(scores, labels):
    scores = np.array(np.broadcast_arrays(*scores))
    places = np.where(np.isnan(scores).any(axis=0), -1, scores.argmax(axis=0))
    return np.asarray(np.array([*labels, np.nan], dtype=object)[places], dtype=object)
`;

const labelLiteral = (label: Label): string =>
  typeof label === 'string'
    ? stringLiteral(label)
    : `${label}`.replace(/^[tf]/, (first) => first.toUpperCase());

function reading(input: Input): string {
  const cells = `row[${stringLiteral(input.name)}]`;
  const levels = levelsOf(input);
  if (levels) return `level(${cells}, [${levels.map(stringLiteral).join(', ')}])`;
  return input.source ? `boolean(${cells})` : `np.asarray(${cells}, dtype=float)`;
}

const definitionsFor = (formula: string, inputs: readonly Input[]): string =>
  (formula.includes('power(') ? POWER : '') +
  (formula.includes('likeliest(') ? LIKELIEST : '') +
  (inputs.some(levelsOf) ? LEVEL : '') +
  (inputs.some(({ source }) => source?.kind === 'boolean') ? BOOLEAN : '');

/** A module that defines `predict(row)` with NumPy. */
export const python: Language = {
  comment: '#',
  infinity: 'np.inf',
  notANumber: 'np.nan',
  pi: 'np.pi',
  digits: floatLiteral,
  variable: ({ place }) => `x[${place}]`,
  indicator: (input, level) => `(1.0 * (x[${input.place}] == ${levelsOf(input)?.indexOf(level)}))`,
  call: (name, args) => `np.${name}(${args})`,
  choice: (scores, labels) => `likeliest([${scores.join(', ')}], [${labels.map(labelLiteral).join(', ')}])`,
  step: (index, _, formula) => `${index === 0 ? '        s = {}\n' : ''}        s[${index}] = ${formula}\n`,
  document: (formula, inputs, target, steps = '') => `import numpy as np

TARGET = ${stringLiteral(target)}
INPUTS = [${inputs.map(({ name }) => stringLiteral(name)).join(', ')}]
${definitionsFor(steps + formula, inputs)}

def predict(row):
    """A row maps column names to values or to arrays. A missing value gives NaN."""
    x = [${inputs.map((input) => `\n        ${reading(input)},`).join('')}
    ]
    with np.errstate(all="ignore"):
${steps}        y = ${formula}
    missing = sum(np.isnan(column) for column in x)
    return np.where(missing, np.nan, y)[()]`,
};

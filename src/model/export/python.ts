import type { Language } from './language.js';
import { floatLiteral, stringLiteral } from './literals.js';

const POWER = `

def power(a, b):
    """Unlike np.power, it does not turn an undefined exponent into 1."""
    return np.where((np.abs(a) == 1) & ~np.isfinite(b), np.nan, np.power(a, b))
`;

/** A module that defines `predict(row)` with NumPy. */
export const python: Language = {
  infinity: 'np.inf',
  notANumber: 'np.nan',
  pi: 'np.pi',
  digits: floatLiteral,
  variable: ({ place }) => `x[${place}]`,
  call: (name, args) => `np.${name}(${args})`,
  document: (formula, inputs, target) => `import numpy as np

TARGET = ${stringLiteral(target)}
INPUTS = [${inputs.map(({ name }) => stringLiteral(name)).join(', ')}]
${formula.includes('power(') ? POWER : ''}

def predict(row):
    """A row maps column names to numbers or to arrays. A missing value gives NaN."""
    x = [np.asarray(row[name], dtype=float) for name in INPUTS]
    with np.errstate(all="ignore"):
        y = ${formula}
    missing = sum(np.isnan(column) for column in x)
    return np.where(missing, np.nan, y)[()]`,
};

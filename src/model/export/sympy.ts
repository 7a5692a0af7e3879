import { POWER } from '../../encoding/syntax.js';
import type { Language } from './language.js';
import { stringLiteral } from './literals.js';
import { ATOM, enclosed } from './phrase.js';

/** One expression for `sympify`. Each name is spelled out as a symbol, or `E` and `N` would be SymPy's own. */
export const sympy: Language = {
  infinity: 'oo',
  notANumber: 'nan',
  pi: 'pi',
  variable: ({ name }) => `Symbol(${stringLiteral(name)})`,
  call: (name, args) => `${name}(${args})`,
  operators: {
    '^': (base, exponent) => ({
      text: `${enclosed(base, ATOM)}**${enclosed(exponent, ATOM)}`,
      binding: POWER,
    }),
  },
  choice(scores, labels) {
    const isHighest = (at: number) =>
      scores
        .slice(at + 1)
        .map((other) => `(${scores[at]} >= ${other})`)
        .join(' & ') || 'True';
    return `Piecewise(${labels.map((label, at) => `(Symbol(${stringLiteral(`${label}`)}), ${isHighest(at)})`).join(', ')})`;
  },
  document: (formula) => formula,
};

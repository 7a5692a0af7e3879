import { POWER, PRODUCT } from '../../encoding/syntax.js';
import type { Language } from './language.js';
import { visible } from './literals.js';
import { ATOM, atom, enclosed } from './phrase.js';

const SYMBOLS: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '^': '\\textasciicircum{}',
  '~': '\\textasciitilde{}',
};

const nameOf = (name: string): string => (/^[a-z]$/i.test(name) ? name : `\\text{${latexText(name)}}`);

export function latexText(text: string): string {
  const escaped = visible(text).replace(/[\\^~{}$&#_%]/g, (special) => SYMBOLS[special] ?? `\\${special}`);
  // TeX would join -- into a dash, and doubled quotes into one.
  return escaped.replace(/([-`'])(?=\1)/g, '$1{}');
}

const bracket = (text: string): string => `\\left(${text}\\right)`;

/** An equation for math mode, with amsmath. */
export const latex: Language = {
  infinity: '\\infty',
  notANumber: '\\mathrm{NaN}',
  pi: '\\pi',
  digits(value) {
    const [digits, exponent] = String(value).split('e');
    return exponent ? { text: `${digits} \\times 10^{${Number(exponent)}}`, binding: PRODUCT } : atom(digits);
  },
  variable: ({ name }) => nameOf(name),
  indicator: ({ name }, level) => `\\left[${nameOf(name)} = ${nameOf(level)}\\right]`,
  call: (name, args) => `\\operatorname{${name}}${bracket(args)}`,
  bracket,
  operators: {
    '*': (left, right) => ({
      text: `${enclosed(left, PRODUCT, latex)} \\cdot ${enclosed(right, right.text.startsWith('-') ? ATOM : PRODUCT, latex)}`,
      binding: PRODUCT,
    }),
    '/': (above, below) => ({ text: `\\frac{${above.text}}{${below.text}}`, binding: POWER }),
    '^': (base, exponent) => ({ text: `${enclosed(base, ATOM, latex)}^{${exponent.text}}`, binding: POWER }),
  },
  choice: (scores, labels) =>
    `\\operatorname{arg\\,max} \\begin{cases} ${scores.map((score, at) => `${score} & ${nameOf(`${labels[at]}`)}`).join(' \\\\ ')} \\end{cases}`,
  document: (formula, _, target) => `${nameOf(target)} = ${formula}`,
};

import { indexOf, kindOf, VARIABLE } from '../../encoding/node.js';
import type { ExportFormat } from '../../encoding/primitive.js';
import type { Tree } from '../../encoding/tree.js';
import { InputError, shown } from '../../validation/input-error.js';
import { c } from './c.js';
import { expression } from './expression.js';
import { javascript } from './javascript.js';
import type { Language } from './language.js';
import { latex } from './latex.js';
import { atom, type Phrase } from './phrase.js';
import { python } from './python.js';
import { spreadsheet } from './spreadsheet.js';
import { sql } from './sql.js';
import { sympy } from './sympy.js';

const LANGUAGES: Record<ExportFormat, Language> = {
  js: javascript,
  python,
  c,
  sympy,
  latex,
  excel: spreadsheet,
  sql,
};

/**
 * A model's formula in another language. A column's name stays text there, whatever it holds.
 *
 * @example writeFileSync('model.py', exportFormula(model, 'python'));
 */
export function exportFormula(
  { tree, target }: { readonly tree: Tree; readonly target: string },
  format: ExportFormat,
): string {
  if (!Object.hasOwn(LANGUAGES, format)) {
    throw new InputError(`No format ${shown(format)}. Choose one of ${Object.keys(LANGUAGES).join(', ')}.`);
  }
  const language = LANGUAGES[format];
  const used = new Set(tree.nodes.filter((node) => kindOf(node) === VARIABLE).map(indexOf));
  const inputs = [...used]
    .sort((a, b) => a - b)
    .map((index, place) => ({ name: tree.vocabulary.variables[index], place, index }));
  const variables: Phrase[] = [];
  for (const input of inputs) variables[input.index] = atom(language.variable(input));
  return language.document(expression(tree, variables, format, language), inputs, target);
}

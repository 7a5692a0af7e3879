import { indexOf, kindOf, VARIABLE } from '../../encoding/node.js';
import type { ExportFormat } from '../../encoding/primitive.js';
import type { Tree } from '../../encoding/tree.js';
import { columnOf, variablesOf } from '../../encoding/vocabulary.js';
import { InputError, shown } from '../../validation/input-error.js';
import { c } from './c.js';
import { expression } from './expression.js';
import { javascript } from './javascript.js';
import type { Input, Language } from './language.js';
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
  const all = variablesOf(tree.vocabulary);
  const columns = [...new Set(all.map(columnOf))];
  const used = new Set(tree.nodes.filter((node) => kindOf(node) === VARIABLE).map(indexOf));
  const inputs: Input[] = [];
  const variables: Phrase[] = [];
  for (const at of [...used].sort((a, b) => a - b)) {
    const { name, source } = all[at];
    const column = columnOf(all[at]);
    const known = inputs.find((each) => each.name === column);
    const input = known ?? { name: column, source, place: inputs.length, index: columns.indexOf(column) };
    if (!known) inputs.push(input);
    const indicator = source?.kind === 'level' ? language.indicator?.(input, source.level) : undefined;
    variables[at] = atom(indicator ?? language.variable({ ...input, name }));
  }
  return language.document(expression(tree, variables, format, language), inputs, target);
}

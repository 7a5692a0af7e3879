import { constant } from '../../encoding/build.js';
import type { ExportFormat } from '../../encoding/primitive.js';
import type { Tree } from '../../encoding/tree.js';
import { columnOf, columnsOf, type Vocabulary, variablesOf } from '../../encoding/vocabulary.js';
import { InputError, shown } from '../../validation/input-error.js';
import type { Classifier } from '../classifier.js';
import type { Ensemble } from '../ensemble.js';
import { together } from '../members.js';
import { inputsOf } from '../score.js';
import type { SemanticModel } from '../semantic-model.js';
import { c } from './c.js';
import { expression } from './expression.js';
import { historyNeeded, withLagsAsColumns } from './history.js';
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

function languageFor(format: ExportFormat): Language {
  if (Object.hasOwn(LANGUAGES, format)) return LANGUAGES[format];
  throw new InputError(`No format ${shown(format)}. Choose one of ${Object.keys(LANGUAGES).join(', ')}.`);
}

/** The columns that some variables are read from, and each variable's phrase by its index. */
function reading(vocabulary: Vocabulary, used: readonly string[], language: Language) {
  const flat = withLagsAsColumns(vocabulary, used);
  const columns = columnsOf(flat, flat.variables);
  const inputs: Input[] = [];
  const variables: Phrase[] = [];
  for (const variable of variablesOf(flat)) {
    const { name, source } = variable;
    if (!used.includes(name)) continue;
    const at = vocabulary.variables.indexOf(name);
    const column = columnOf(variable);
    const known = inputs.find((each) => each.name === column);
    const input = known ?? { name: column, source, place: inputs.length, index: columns.indexOf(column) };
    if (!known) inputs.push(input);
    const indicator = source?.kind === 'level' ? language.indicator?.(input, source.level) : undefined;
    variables[at] = atom(indicator ?? language.variable({ ...input, name }));
  }
  const { comment } = language;
  const history = historyNeeded(vocabulary, used).map((sentence) =>
    comment ? `\n${comment} ${sentence}` : '',
  );
  return { inputs, variables, history: history.join('') };
}

function exportSteps(model: SemanticModel, format: ExportFormat): string {
  const language = languageFor(format);
  if (!language.step) return exportFormula(model.expanded(), format);
  const { vocabulary, used, steps, target } = model;
  const { inputs, variables, history } = reading(vocabulary, used, language);
  const names = new Map(steps.map((step, at) => [step, `s[${at}]`]));
  const statements = steps.map((step, at) => {
    for (const [place, parent] of step.parents.entries())
      variables[vocabulary.variables.length + place] = atom(names.get(parent) as string);
    return language.step?.(at, steps.length, expression(step.tree, variables, format, language));
  });
  return language.document(`s[${steps.length - 1}]`, inputs, target, statements.join('')) + history;
}

/** The same export with the likeliest label in place of a number. The formulas' shares keep their order, so they need no dividing. */
function exportChoice({ models, shares, classes, target }: Classifier, format: ExportFormat): string {
  const language = languageFor(format);
  const { inputs, variables, history } = reading(shares.vocabulary, shares.used, language);
  const trees =
    models.length === 1 ? [constant(shares.vocabulary, 0.5), shares.trees[1]] : together(models).trees;
  const scores = trees.map((tree) => expression(tree, variables, format, language));
  return language.document(language.choice(scores, classes), inputs, target, '', classes) + history;
}

/**
 * A model's formula in another language. A column's name stays text there, whatever it holds.
 *
 * @example writeFileSync('model.py', exportFormula(model, 'python'));
 */
export function exportFormula(
  model: { readonly tree: Tree; readonly target: string } | SemanticModel | Classifier | Ensemble,
  format: ExportFormat,
): string {
  if ('model' in model) throw new InputError("This is a search's result. Export its `model`.");
  if ('steps' in model) return exportSteps(model, format);
  if ('classes' in model) return exportChoice(model, format);
  const { tree, target } = 'mean' in model ? model.mean : model;
  const language = languageFor(format);
  const { inputs, variables, history } = reading(tree.vocabulary, inputsOf(tree), language);
  return language.document(expression(tree, variables, format, language), inputs, target) + history;
}

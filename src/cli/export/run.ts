import type { ExportFormat } from '../../encoding/primitive.js';
import { exportFormula } from '../../model/export/export-formula.js';
import { historyNeeded } from '../../model/export/history.js';
import { inputsOf } from '../../model/score.js';
import { InputError } from '../../validation/input-error.js';
import { onlyOne, readModels, type Which } from '../read-model.js';
import { print } from '../terminal.js';

export async function run(
  path: string,
  { format, class: label, ...which }: Which & { format: ExportFormat; class?: string },
): Promise<void> {
  const model = onlyOne(readModels(path, which));
  if (label !== undefined && !('classes' in model))
    throw new InputError('--class needs a classifier, and this is not one.');
  const text = exportFormula(
    label !== undefined && 'classes' in model ? model.probabilityOf(label) : model,
    format,
  );
  // Some formats have no place for a comment.
  if ('tree' in model) print(process.stderr, historyNeeded(model.tree.vocabulary, inputsOf(model.tree)));
  // SQL has no escapes in names, so a file or a pipe gets their control characters as they are.
  if (process.stdout.isTTY) print(process.stdout, text.split('\n'));
  else process.stdout.write(`${text}\n`);
}

import type { ExportFormat } from '../../encoding/primitive.js';
import { exportFormula } from '../../model/export/export-formula.js';
import { InputError } from '../../validation/input-error.js';
import { readModel } from '../read-model.js';
import { print } from '../terminal.js';

export async function run(
  path: string,
  { format, pick, class: label }: { format: ExportFormat; pick?: number; class?: string },
): Promise<void> {
  const model = readModel(path, pick);
  if (label !== undefined && !('classes' in model))
    throw new InputError('--class needs a classifier, and this is not one.');
  const text = exportFormula(
    label !== undefined && 'classes' in model ? model.probabilityOf(label) : model,
    format,
  );
  // SQL has no escapes in names, so a file or a pipe gets their control characters as they are.
  if (process.stdout.isTTY) print(process.stdout, text.split('\n'));
  else process.stdout.write(`${text}\n`);
}

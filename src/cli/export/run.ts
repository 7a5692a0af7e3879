import type { ExportFormat } from '../../encoding/primitive.js';
import { exportFormula } from '../../model/export/export-formula.js';
import { readModel } from '../read-model.js';
import { print } from '../terminal.js';

export async function run(
  path: string,
  { format, pick }: { format: ExportFormat; pick?: number },
): Promise<void> {
  const text = exportFormula(readModel(path, pick), format);
  // SQL has no escapes in names, so a file or a pipe gets their control characters as they are.
  if (process.stdout.isTTY) print(process.stdout, text.split('\n'));
  else process.stdout.write(`${text}\n`);
}

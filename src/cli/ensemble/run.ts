import { ensemble } from '../../model/ensemble.js';
import { scoreLine } from '../fit/summary.js';
import { outputFiles } from '../outputs.js';
import { oneFormula, readModels } from '../read-model.js';
import { apart, readTableAt } from '../read-table.js';
import { print } from '../terminal.js';

export async function run(file: string, paths: readonly string[], out: string, flags: object): Promise<void> {
  const [reading, options] = apart(flags);
  const [save] = outputFiles([out], [file, ...paths]);
  const models = paths.flatMap((path) => readModels(path)).map((model) => oneFormula(model, '`ensemble`'));
  const table = await readTableAt(file, reading);
  const chosen = ensemble(models, table, options);
  print(process.stdout, [
    ...chosen.members.map(({ target, formula }) => `${target} = ${formula}`),
    '',
    scoreLine('mean', chosen.score(table)),
  ]);
  save(() => `${JSON.stringify(chosen)}\n`);
}

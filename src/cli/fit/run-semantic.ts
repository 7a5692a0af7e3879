import { fitSemanticStream, semanticOptions } from '../../algorithms/fit-semantic.js';
import { endingOf } from '../../studio/views/ending.js';
import { count } from '../../studio/views/figures.js';
import { finish, printJson } from '../outcome.js';
import { progressDisplay } from '../progress-display.js';
import type { Invocation } from '../search-command.js';
import { print } from '../terminal.js';
import { assertTaken, prepared } from './prepared.js';
import { nextSteps, scoreLines } from './summary.js';

export async function run(invocation: Invocation): Promise<void> {
  const { json, quiet } = invocation;
  const { file, out, report, table, options, save } = await prepared({
    ...invocation,
    options: { ...invocation.options, algorithm: undefined },
  });
  assertTaken(
    { ...options, ...(report && { report }) },
    semanticOptions.props,
    'does not apply to the algorithm gsgp.',
  );
  await finish(fitSemanticStream(table, options), quiet ? {} : await progressDisplay(), (result) => {
    const { model, notes } = result;
    const found = `${model.target} is a model of ${count(model.steps.length)} steps, too long to print.`;
    if (json) printJson(result);
    else
      print(process.stdout, [
        endingOf(result),
        ...notes,
        '',
        found,
        '',
        ...scoreLines(result),
        '',
        ...nextSteps(file, out),
      ]);
    save(() => `${JSON.stringify(model)}\n`);
  });
}

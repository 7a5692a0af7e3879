import { tap } from 'rxjs';
import {
  type ClassProgress,
  type ClassResult,
  classifyOptions,
  classifyStream,
} from '../../algorithms/classify.js';
import type { Label } from '../../data/labels.js';
import { extended, type Moment } from '../../studio/history.js';
import { endingOf } from '../../studio/views/ending.js';
import { classScoreLine, confusionLines } from '../class-scores.js';
import { finish, printJson } from '../outcome.js';
import { progressDisplay } from '../progress-display.js';
import type { Invocation } from '../search-command.js';
import { print } from '../terminal.js';
import { assertTaken, prepared } from './prepared.js';
import { nextSteps } from './summary.js';

function summary(result: ClassResult): string[] {
  const { searches, notes, model, classes, train, test } = result;
  return [
    endingOf({ ...result, train: searches[searches.length - 1].train }),
    ...notes,
    '',
    ...model.models.map(({ target, formula }) => `${target} = ${formula}`),
    ...(classes.length > 2 ? ['Each is against the rest. Divide them by their sum.'] : []),
    '',
    classScoreLine('train', train),
    ...(test ? [classScoreLine('test', test)] : []),
    '',
    ...confusionLines(classes, test ?? train, test ? 'test' : 'train'),
    '',
  ];
}

export async function run(invocation: Invocation): Promise<void> {
  const { json, quiet } = invocation;
  const flags = { ...invocation.options, classify: undefined };
  const { file, out, report, table, options, settings, save, saveReport } = await prepared({
    ...invocation,
    options: flags,
  });
  assertTaken(options, classifyOptions.props, 'does not go with --classify.');
  const histories = new Map<Label, readonly Moment[]>();
  const recording = tap(({ label, search }: ClassProgress) => {
    if (report !== undefined) histories.set(label, extended(histories.get(label) ?? [], search));
  });
  await finish(
    classifyStream(table, options).pipe(recording),
    quiet ? {} : await progressDisplay(),
    async (result) => {
      if (json) printJson(result);
      else print(process.stdout, [...summary(result), ...nextSteps(file, out)]);
      save(() => `${JSON.stringify(result.model)}\n`);
      if (report === undefined) return;
      const { reportFile } = await import('./report.js');
      const searches = result.searches.map((search) => ({
        result: search,
        history: histories.get(search.label) ?? [],
      }));
      saveReport(() => reportFile(searches, settings, result));
    },
  );
}

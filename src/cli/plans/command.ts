import { asNumber, asText } from '../../validation/flags.js';
import { CLUSTER_FLAGS } from '../data-flags.js';
import { searchCommand } from '../search-command.js';

const planCommand = (
  name: string,
  description: string,
  load: () => Promise<{ run: Parameters<typeof searchCommand>[2] }>,
) =>
  searchCommand(
    name,
    {
      out: [
        '--out <folder>',
        asText,
        'required: where the runs and the reports go; runs that are there already are not repeated',
      ],
      threads: [
        '--threads <n>',
        asNumber,
        'how many runs go at once (default: one for each core, and 256 with --redis)',
      ],
      ...CLUSTER_FLAGS,
    },
    async (invocation) => (await load()).run(invocation),
  )
    .description(description)
    .argument('<plan>', 'a JSON file')
    .addHelpText('after', `\nExample:\n  cistron ${name} examples/plans/${name}.json --out results`);

export const experimentCommand = planCommand(
  'experiment',
  'compare configurations over problems and seeds',
  () => import('./experiment.js'),
);
export const tuneCommand = planCommand(
  'tune',
  "search for an algorithm's or a function's best parameters",
  () => import('./tune.js'),
);

import { builtInWorker } from '#built-in-worker';
import { files } from '#files';
import { builtIn } from '../../algorithms/built-in.js';
import type { Progress } from '../../algorithms/progress.js';
import { regress } from '../../algorithms/regress.js';
import { splitDecoded } from '../../data/split.js';
import { opened } from '../../streams/checkpoint.js';
import { decode } from '../../validation/decode.js';
import { InputError } from '../../validation/input-error.js';
import { type Display, finish, printJson } from '../outcome.js';
import { outputFiles } from '../outputs.js';
import { progressDisplay } from '../progress-display.js';
import { apart, readTableAt } from '../read-table.js';
import type { Invocation } from '../search-command.js';
import { print } from '../terminal.js';
import { commandOptions, rangesFrom, symbolsFrom } from './options.js';
import { paretoFrontFile } from './pareto-front-file.js';
import { symbolTable } from './symbol-table.js';
import { generationTable } from './table.js';

const DEFAULT_CHECKPOINT = 'checkpoint.json';

export async function run(name: 'gp' | 'nsga2', { options, json, quiet, signal }: Invocation): Promise<void> {
  const [reading, others] = apart(options);
  const {
    dataset,
    target,
    inputs,
    train,
    test,
    shuffle,
    standardize,
    resume,
    seed = resume === undefined
      ? Math.floor(Math.random() * 2 ** 32)
      : opened(files.read(resume), resume).settings.seed,
    checkpointInterval,
    checkpointFile: named = checkpointInterval ? DEFAULT_CHECKPOINT : undefined,
    generations = 1000,
    evaluations = 1_000_000,
    timeLimit,
    threads,
    enableSymbols,
    disableSymbols,
    showPrimitives,
    paretoFront,
    modelSelection = 'obj0',
    ...settings
  } = decode(commandOptions, others, 'the options');
  const symbols = symbolsFrom(enableSymbols, disableSymbols);
  if (showPrimitives) return print(process.stdout, symbolTable(symbols));
  if (dataset === undefined) throw new InputError('--dataset is required.');
  if (target === undefined) throw new InputError('--target is required.');
  const algorithm = builtIn[name]({ ...settings, symbols });
  // As in Operon, an interval of 0 turns checkpoints off.
  const checkpointFile = checkpointInterval === 0 ? undefined : named;
  const [writeFront] = outputFiles([paretoFront], [dataset], { checkpointFile, resume });
  const table = await readTableAt(dataset, { ...reading, signal });
  const split = splitDecoded(table, {
    target,
    inputs,
    shuffle,
    seed,
    ...rangesFrom(table.rows, train, test),
  });
  const search = regress(algorithm, split, {
    ...{ generations, evaluations, timeLimit, signal, seed, threads, standardize },
    ...{ checkpointFile, resume, checkpointInterval: checkpointInterval || undefined },
    tidy: false,
    choose: modelSelection === 'obj0' ? 'best' : modelSelection,
    worker: builtInWorker,
  });

  const display = (): Display<Progress> | Promise<Display<Progress>> =>
    json
      ? progressDisplay()
      : generationTable({ seed, tunes: !!settings.iterations, ranks: name === 'nsga2' });
  await finish(search, quiet ? {} : await display(), (result) => {
    if (json) printJson(result);
    else {
      print(process.stderr, result.notes);
      print(process.stdout, [result.formula]);
    }
    writeFront(() => paretoFrontFile(result, split));
  });
}

import { builtInWorker } from '#built-in-worker';
import { builtIn } from '../../algorithms/built-in.js';
import { regress } from '../../algorithms/regress.js';
import { splitDecoded } from '../../data/split.js';
import { decode } from '../../validation/decode.js';
import { InputError } from '../../validation/input-error.js';
import { type Display, finish, printJson } from '../outcome.js';
import { outputFile } from '../output-file.js';
import { progressDisplay } from '../progress-display.js';
import { readTable } from '../read-table.js';
import type { Invocation } from '../search-command.js';
import { print } from '../terminal.js';
import { commandOptions, rangesFrom, symbolsFrom } from './options.js';
import { paretoFrontFile } from './pareto-front-file.js';
import { symbolTable } from './symbol-table.js';
import { generationTable } from './table.js';

export async function run(name: 'gp' | 'nsga2', { options, json, quiet, signal }: Invocation): Promise<void> {
  const {
    dataset,
    target,
    inputs,
    train,
    test,
    shuffle,
    standardize,
    seed = Math.floor(Math.random() * 2 ** 32),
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
  } = decode(commandOptions, options, 'the options');
  const symbols = symbolsFrom(enableSymbols, disableSymbols);
  if (showPrimitives) return print(process.stdout, symbolTable(symbols));
  if (dataset === undefined) throw new InputError('--dataset is required.');
  if (target === undefined) throw new InputError('--target is required.');
  const algorithm = builtIn[name]({ ...settings, symbols });
  const writeFront = await outputFile(paretoFront, [dataset]);
  const table = await readTable(dataset);
  const split = splitDecoded(table, {
    target,
    inputs,
    shuffle,
    seed,
    ...rangesFrom(table.rows, train, test),
  });
  const search = regress(algorithm, split, {
    ...{ generations, evaluations, timeLimit, signal, seed, threads, standardize },
    tidy: false,
    choose: modelSelection === 'obj0' ? 'best' : modelSelection,
    worker: builtInWorker,
  });

  const display = (): Display | Promise<Display> =>
    json
      ? progressDisplay()
      : generationTable({ seed, tunes: !!settings.iterations, ranks: name === 'nsga2' });
  const result = await finish(search, quiet ? {} : await display());
  if (json) printJson(result);
  else {
    print(process.stderr, result.notes);
    print(process.stdout, [result.formula]);
  }
  await writeFront(() => paretoFrontFile(result, split.test));
}

import { builtInWorker } from '#built-in-worker';
import { builtIn } from '../../algorithms/built-in.js';
import { regress } from '../../algorithms/regress.js';
import { splitDecoded } from '../../data/split.js';
import { decode } from '../../validation/decode.js';
import { InputError } from '../../validation/input-error.js';
import { type Display, finish, printJson } from '../outcome.js';
import { progressDisplay } from '../progress-display.js';
import { readTable } from '../read-table.js';
import type { Invocation } from '../search-command.js';
import { print } from '../terminal.js';
import { gpOptions, rangesFrom, symbolsFrom } from './options.js';
import { generationTable } from './table.js';

export async function run({ options, json, quiet, signal }: Invocation): Promise<void> {
  const {
    dataset,
    target,
    inputs,
    train,
    test,
    seed = Math.floor(Math.random() * 2 ** 32),
    generations = 1000,
    evaluations = 1_000_000,
    timeLimit,
    threads,
    enableSymbols,
    disableSymbols,
    ...settings
  } = decode(gpOptions, options, 'the options');
  if (dataset === undefined) throw new InputError('--dataset is required.');
  if (target === undefined) throw new InputError('--target is required.');
  const algorithm = builtIn.gp({ ...settings, symbols: symbolsFrom(enableSymbols, disableSymbols) });
  const table = await readTable(dataset);
  const split = splitDecoded(table, { target, inputs, ...rangesFrom(table.rows, train, test) });
  const limits = { generations, evaluations, timeLimit, signal };
  const search = regress(algorithm, split, { ...limits, seed, threads, worker: builtInWorker });

  const { populationSize = 0, poolSize = 0 } = algorithm;
  const display = (): Display | Promise<Display> =>
    json
      ? progressDisplay()
      : generationTable({ seed, populationSize, poolSize, tunes: !!settings.iterations });
  const result = await finish(search, quiet ? {} : await display());
  if (json) return printJson(result);
  print(process.stderr, result.notes);
  print(process.stdout, [result.formula]);
}

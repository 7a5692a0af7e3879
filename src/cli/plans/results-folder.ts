import { globSync, mkdirSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { files } from '#files';
import { type RunRecord, runFrom } from '../../tuning/runs/record.js';
import { FieldError } from '../../validation/field-error.js';
import { causeOf } from '../../validation/file-errors.js';
import { InputError } from '../../validation/input-error.js';
import { outliveReader } from '../closed-pipe.js';

const { version: cistron } = createRequire(import.meta.url)('cistron/package.json');

const CHARTS = 'charts/[0-9]*-*.svg';

/** Where a plan's runs are kept, a file for each, and its reports are written. */
export class ResultsFolder {
  readonly path: string;
  readonly earlier: readonly RunRecord[];
  readonly #saved: Set<RunRecord>;

  constructor(
    path: unknown,
    readonly inputs: readonly string[],
    /** How this command's table begins. */
    heading: string,
  ) {
    if (typeof path !== 'string')
      throw new FieldError('the options', 'out', 'must name a folder for the results.');
    this.path = path;
    outliveReader();
    this.earlier = globSync('runs/*.json', { cwd: path }).map((name) => {
      try {
        return runFrom(JSON.parse(files.read(join(path, name))));
      } catch (error) {
        throw new InputError(`Cannot read ${join(path, name)}. ${(error as Error).message}`);
      }
    });
    this.#saved = new Set(this.earlier);
    const table = join(path, 'runs.csv');
    const isOurs = files.holdsData(table) ? files.read(table).startsWith(heading) : this.earlier.length > 0;
    const [foreign] = isOurs
      ? []
      : globSync(['runs.csv', 'report.html', 'summary.{txt,tex}', CHARTS], { cwd: path });
    if (foreign)
      throw new InputError(
        `${join(path, foreign)} is not from this command, and writing would destroy it. Name another folder.`,
      );
    this.writer('runs.csv');
  }

  /** It refuses at once a file that cannot be written. */
  writer(name: string): (text: string) => void {
    const path = join(this.path, name);
    try {
      mkdirSync(join(path, '..'), { recursive: true });
    } catch (error) {
      throw new InputError(`Cannot write ${path}: ${causeOf(error as Error, 'folder')}.`);
    }
    return files.writer(path, this.inputs);
  }

  /** Those of an earlier plan would be taken for this one's. */
  removeCharts(): void {
    for (const name of globSync(CHARTS, { cwd: this.path })) rmSync(join(this.path, name));
  }

  /** A sentence on the runs that were not made again, if there are any. */
  notesOn(runs: readonly object[]): string[] {
    const reused = runs.filter((run) => this.#saved.has(run as RunRecord)) as { cistron?: string }[];
    const versions = new Set(reused.map((run) => run.cistron));
    return reused.length > 0
      ? [`${reused.length} runs were in ${this.path} already, from cistron ${[...versions].join(' and ')}.`]
      : [];
  }

  save(run: RunRecord): void {
    if (!this.#saved.has(run))
      this.writer(`runs/${run.key}.json`)(`${JSON.stringify({ ...run, cistron })}\n`);
  }
}

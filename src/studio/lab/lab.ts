import { lastValueFrom, map, takeWhile, tap } from 'rxjs';
import { classifyOptions, classifyStream, classScores, labelledSplit } from '../../algorithms/classify.js';
import { fitStream } from '../../algorithms/fit.js';
import { fitEach } from '../../algorithms/fit-each.js';
import { fitOptions } from '../../algorithms/fit-options.js';
import { withTable } from '../../algorithms/prior-knowledge.js';
import type { Progress } from '../../algorithms/progress.js';
import { refit } from '../../algorithms/refit.js';
import type { FitResult } from '../../algorithms/result.js';
import type { ReadOptions } from '../../data/files/read-options.js';
import { readTable } from '../../data/files/read-table.js';
import type { Frame } from '../../data/frame.js';
import type { Classes } from '../../data/labels.js';
import type { Split } from '../../data/split.js';
import type { ExportFormat } from '../../encoding/primitive.js';
import { Classifier } from '../../model/classifier.js';
import { exportFormula } from '../../model/export/export-formula.js';
import type { Model } from '../../model/model.js';
import { ModelSet } from '../../model/model-set.js';
import { type Portrait, portraitOf } from '../../model/portrait.js';
import { decode } from '../../validation/decode.js';
import { InputError } from '../../validation/input-error.js';
import { type Account, accountOf, type Classification, type Member, memberOf } from '../account.js';
import { extended, type Moment } from '../history.js';
import { commandLine } from '../views/command-line.js';
import { endingOf } from '../views/ending.js';
import { count } from '../views/figures.js';
import { flagsOf, optionsOf, type Settings } from './settings.js';
import { type TableView, tableView } from './table-view.js';

/** A search as the page draws it. */
export interface Scene {
  readonly status: string;
  readonly front: readonly Member[];
  readonly history: readonly Moment[];
  readonly leader: Pick<Portrait, 'formula' | 'latex' | 'size' | 'train' | 'test'>;
  readonly notes: readonly string[];
  /** Whether it stopped before its end. */
  readonly canGoOn: boolean;
}

interface Run {
  readonly settings: Settings;
  readonly isEndless: boolean;
  /** Of the formulas' own target, which for a class is 0 or 1. */
  readonly split: Split;
  readonly classes?: Classes;
  history: readonly Moment[];
  /** Spent before the last pause. */
  seconds: number;
  last?: Progress;
  result?: FitResult;
  /** Those of the further targets. */
  others?: readonly Model[];
}

const SECONDS_BETWEEN_SCENES = 0.25;

const worker = () => new Worker(new URL('./web-entry.js', import.meta.url), { type: 'module' });

/** The budget that repeats a run which did not end by itself. */
const generationsOf = ({ isEndless, last }: Run) =>
  isEndless || last?.stopReason === undefined ? last?.generation : undefined;

const leaderOf = ({ formula, size, train, test, model }: Progress['best']) => ({
  ...{ formula, size, train, test },
  latex: exportFormula(model, 'latex'),
});

/** All of the studio's work. It lives in a worker, so the page only draws. */
export class Lab {
  #file!: { readonly frame: Frame; readonly reading: ReadOptions };
  #run!: Run;
  #isHalted = false;
  /** The formulas that the page has been shown, and the command of each that was refitted. */
  readonly #shown = new Map<string, { model: Model; command?: string }>();

  async load(file: File, reading: ReadOptions): Promise<TableView> {
    const frame = await readTable(file, reading);
    const view = tableView(frame);
    if (frame.rows === 0) throw new InputError(`There are no rows in ${frame.source}.`);
    this.#file = { frame, reading };
    return view;
  }

  start(settings: Settings, isEndless: boolean, show: (scene: Scene) => void): Promise<Scene> {
    const { positive, ...options } = optionsOf(settings);
    const run = { settings, isEndless, history: [], seconds: 0 };
    const { frame } = this.#file;
    if (
      settings.also &&
      (positive !== undefined || settings.also.some((name) => frame.nameOf(name) === settings.target))
    )
      throw new InputError('The further targets must be other columns, and all targets must be numbers.');
    if (positive === undefined)
      return this.#search(
        { ...run, split: withTable(frame, decode(fitOptions, options, 'the settings'))[0] },
        show,
      );
    const labelled = labelledSplit(frame, decode(classifyOptions, { ...options, positive }, 'the settings'));
    return this.#search({ ...run, split: labelled.split, classes: labelled }, show);
  }

  goOn(show: (scene: Scene) => void): Promise<Scene> {
    return this.#search(this.#run, show);
  }

  /** Searches until the run ends or is halted. One that is refused leaves the earlier run in place. */
  async #search(run: Run, show: (scene: Scene) => void): Promise<Scene> {
    const budget = run.isEndless ? { generations: Number.MAX_SAFE_INTEGER } : {};
    let due = 0;
    const watch = (progress: Progress) => {
      if (run !== this.#run) this.#shown.clear();
      this.#run = run;
      run.history = extended(run.history, progress, run.seconds);
      if (progress.seconds < due) return;
      due = progress.seconds + SECONDS_BETWEEN_SCENES;
      const status = `Searching: ${(run.seconds + progress.seconds).toFixed(1)} s, generation ${count(progress.generation)}.`;
      show(this.#scene(status, progress.best, progress.front, run.split.notes ?? []));
    };
    this.#isHalted = false;
    // It halts only after a whole generation, so that a command can repeat it exactly.
    const { positive, ...rest } = optionsOf(run.settings);
    const options = { ...rest, ...budget, worker, from: run.last?.snapshot?.state };
    const search = run.classes
      ? classifyStream(this.#file.frame, { ...options, positive }).pipe(map((progress) => progress.search))
      : fitStream(this.#file.frame, options);
    run.last = await lastValueFrom(
      search.pipe(
        tap(watch),
        takeWhile(() => !this.#isHalted, true),
      ),
    );
    run.seconds += run.last.seconds;
    const result = Object.assign(run.last.result(), { seconds: run.seconds });
    run.result = result;
    run.others = await this.#searchOthers(run);
    const others = run.others?.map(({ target, formula }) => `${target} = ${formula}`) ?? [];
    const scene = this.#scene(endingOf(result), result, result.front, [...result.notes, ...others]);
    for (const model of [...result.model.front, result.model]) this.#shown.set(model.formula, { model });
    return { ...scene, canGoOn: result.stopReason === undefined };
  }

  async #searchOthers(run: Run): Promise<readonly Model[] | undefined> {
    const { also, target, typed } = run.settings;
    if (!also) return undefined;
    const { target: _, positive: __, start: ___, ...options } = optionsOf(run.settings);
    const exclude = typed?.template ? undefined : [target];
    return (
      await fitEach(this.#file.frame, also, { ...options, exclude, worker, generations: generationsOf(run) })
    ).model.models;
  }

  halt(): void {
    this.#isHalted = true;
  }

  #scene(
    status: string,
    leader: Progress['best'],
    front: Progress['front'],
    notes: readonly string[],
  ): Scene {
    for (const { formula, model } of front)
      if (!this.#shown.has(formula)) this.#shown.set(formula, { model });
    return {
      status,
      notes,
      front: front.map(memberOf),
      history: this.#run.history,
      leader: leaderOf(leader),
      canGoOn: false,
    };
  }

  #model(formula: string): Model {
    return (this.#shown.get(formula) as { model: Model }).model;
  }

  portrait(formula: string): Portrait {
    return portraitOf(this.#model(formula), this.#run.split);
  }

  /** The formula as what it is saved and exported as. */
  #whole(formula: string): Model | Classifier {
    const { classes, settings } = this.#run;
    return classes ? new Classifier(settings.target, classes, [this.#model(formula)]) : this.#model(formula);
  }

  classification(formula: string): Classification | undefined {
    const model = this.#whole(formula);
    return 'classes' in model
      ? { classes: model.classes, ...classScores(model, this.#run.split) }
      : undefined;
  }

  /** Fits the numbers of a formula on the run's rows, and gives the new text. */
  async refit(formula: string): Promise<string> {
    const { frame, reading } = this.#file;
    const { target, inputs, testFraction, seed, time, lags, group } = optionsOf(this.#run.settings);
    const rows = { target, inputs, testFraction, seed, time, lags, group };
    const { model, data } = await refit(frame, { ...rows, formula });
    const unknown = data?.inputs.find((name) => !this.#run.split.data?.inputs.includes(name));
    if (unknown !== undefined)
      throw new InputError(`The formula reads "${unknown}", which is not among the inputs.`);
    this.#shown.set(model.formula, {
      model,
      command: commandLine('refit', frame.source, { ...reading, ...rows, formula }),
    });
    return model.formula;
  }

  exported(formula: string, format: ExportFormat): string {
    return exportFormula(this.#whole(formula), format);
  }

  savedModel(formula: string): string {
    const { others } = this.#run;
    return `${JSON.stringify(others ? new ModelSet([this.#model(formula), ...others]) : this.#whole(formula))}\n`;
  }

  command(formula: string): string {
    const { frame, reading } = this.#file;
    const { settings, classes } = this.#run;
    const generations = generationsOf(this.#run);
    return (
      this.#shown.get(formula)?.command ??
      commandLine('fit', frame.source, {
        ...reading,
        classify: classes && true,
        ...flagsOf(settings),
        generations,
      })
    );
  }

  account(formula: string): Account {
    const { result, history, settings } = this.#run;
    return accountOf(result as FitResult, {
      history,
      settings: flagsOf(settings),
      command: this.command(formula),
      model: this.#model(formula),
      classification: this.classification(formula),
    });
  }
}

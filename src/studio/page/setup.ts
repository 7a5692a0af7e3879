import type { ReadOptions } from '../../data/files/read-options.js';
import { asList, type Flags } from '../../validation/flags.js';
import { KNOWLEDGE_FLAGS, SERIES_FLAGS } from '../knowledge-flags.js';
import type { Settings } from '../lab/settings.js';
import type { ColumnView, TableView } from '../lab/table-view.js';
import { sentences } from '../views/elements.js';
import { byId, fill, make, on } from './dom.js';

const checked = (id: string): string[] =>
  Array.from(
    byId(id).querySelectorAll<HTMLInputElement>('input:checked:not([data-barred])'),
    ({ value }) => value,
  );

const unlessDefault = (chosen: readonly string[], usual: readonly string[]) =>
  JSON.stringify(chosen) === JSON.stringify(usual) ? undefined : chosen;

function choice(value: string, isChecked: boolean, description?: string): HTMLElement {
  const box = make('input', { type: 'checkbox', value, ...(isChecked && { checked: '' }) });
  return make('label', {}, box, make('span', {}, value), description && make('small', {}, description));
}

function field([name, [usage, , help]]: [string, Flags[string]]): HTMLElement {
  const [, flag, placeholder] = /^--(\S+) <(.*)>$/.exec(usage) as RegExpExecArray;
  return make(
    'label',
    {},
    flag.replace('-', ' '),
    make('input', { name, placeholder }),
    make('small', {}, help),
  );
}

/** The form that describes a search. */
export class Setup {
  #columns: readonly ColumnView[] = [];

  constructor(
    readonly usualSymbols: readonly string[],
    allSymbols: readonly string[],
  ) {
    fill(
      'symbols',
      [...new Set([...usualSymbols, ...allSymbols])].map((name) => choice(name, usualSymbols.includes(name))),
    );
    fill('knowledge', Object.entries({ ...KNOWLEDGE_FLAGS, ...SERIES_FLAGS }).map(field));
    on(byId('target'), 'change', () => this.#followTarget());
  }

  show({ summary, columns, notes }: TableView): void {
    this.#columns = columns;
    byId('also').value = '';
    for (const input of Array.from(byId('knowledge').querySelectorAll('input'))) input.value = '';
    const targets = columns.filter(({ canBeInput }) => canBeInput);
    fill('read', [make('p', {}, summary), sentences(make, notes)]);
    fill(
      'target',
      targets.map(({ name }) => make('option', { value: name }, name)),
    );
    byId<HTMLSelectElement>('target').selectedIndex = targets.length - 1;
    fill(
      'inputs',
      columns.map(({ name, isInput, description }) => choice(name, isInput, description)),
    );
    this.#followTarget();
  }

  #offerClasses(): void {
    const { isNumeric, labels = [] } = this.#columns.find(({ name }) => name === byId('target').value) ?? {};
    fill('positive', [
      isNumeric && make('option', { value: '' }, 'its value'),
      labels.map((label) => make('option', { value: label }, `the probability that it is ${label}`)),
    ]);
    byId('labelled').hidden = labels.length === 0;
  }

  #followTarget(): void {
    this.#offerClasses();
    for (const [at, box] of Array.from(byId('inputs').querySelectorAll('input')).entries()) {
      const { name, canBeInput, isInput } = this.#columns[at];
      const isBarred = name === byId('target').value || !canBeInput;
      if (isBarred !== box.disabled) box.checked = isInput && !isBarred;
      box.disabled = box.toggleAttribute('data-barred', isBarred);
    }
  }

  get reading(): ReadOptions {
    const fields = Array.from(byId('reading').querySelectorAll<HTMLInputElement>('input, select'));
    const given = fields.filter(({ value }) => value !== '');
    return Object.fromEntries(
      given.map(({ id, type, value }) => [id, type === 'number' ? Number(value) : value]),
    );
  }

  get settings(): Settings {
    const target = byId('target').value;
    const usable = this.#columns.filter(({ name, isInput }) => isInput && name !== target);
    const also = byId('also').value.trim();
    return {
      target,
      also: also ? (asList(also) as string[]) : undefined,
      positive: byId('positive').value || undefined,
      inputs: unlessDefault(
        checked('inputs'),
        usable.map(({ name }) => name),
      ),
      symbols: unlessDefault(checked('symbols'), this.usualSymbols),
      testFraction: Number(byId('share').value) / 100 || undefined,
      seed: Number(byId('seed').value),
      typed: Object.fromEntries(
        Array.from(byId('knowledge').querySelectorAll('input'), ({ name, value }) => [
          name,
          value.trim(),
        ]).filter(([, text]) => text),
      ),
    };
  }
}

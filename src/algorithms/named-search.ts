import type { Knowledge } from '../operators/knowledge/knowledge.js';
import type { TemplateOptions } from '../operators/template/template.js';
import { FieldError } from '../validation/field-error.js';
import { LEAVES } from './operon/options.js';
import type { SearchOptions } from './search-options.js';

/** The options of `fit` that shape its algorithm. */
export interface Wishes extends SearchOptions, Partial<Omit<TemplateOptions, 'group' | 'params'>> {
  readonly params?: object;
  readonly maxSize?: number;
  readonly start?: string;
  readonly grammar?: string;
  readonly stages?: unknown;
}

const LIMITS = ['symbols', 'maxLength', 'maxDepth'] as const;

/** For each algorithm that `fit` can run, the wishes that it takes. */
export const TAKEN = {
  discovery: [...LIMITS, 'loss', 'start', 'maxSize', 'stages'],
  gp: LIMITS,
  nsga2: LIMITS,
  grammar: [...LIMITS, 'loss', 'grammar'],
  linear: [...LIMITS, 'loss'],
  osgp: [...LIMITS, 'loss'],
  tinygp: [...LIMITS, 'loss'],
  gmogp: [...LIMITS, 'loss'],
  'pareto-gp': [...LIMITS, 'loss'],
  ffx: LIMITS,
  pge: [...LIMITS, 'loss'],
  template: [...LIMITS, 'loss', 'template', 'params', 'perGroup'],
} satisfies Record<string, readonly (keyof Wishes)[]>;

export type AlgorithmName = keyof typeof TAKEN;

/** A built-in algorithm as plain data, which crosses threads. */
export interface NamedSearch {
  readonly name: AlgorithmName;
  readonly options: object;
  readonly knowledge?: Knowledge;
}

/** It refuses a wish that the algorithm would ignore. Tidying keeps to `maxSize` whatever the algorithm. */
export function namedSearch(name: AlgorithmName, wishes: Wishes): NamedSearch {
  const taken: readonly (keyof Wishes)[] = TAKEN[name];
  const ignored = Object.values(TAKEN)
    .flat()
    .find((wish) => wishes[wish] !== undefined && wish !== 'maxSize' && !taken.includes(wish));
  if (ignored) throw new FieldError('the options', ignored, `does not apply to the algorithm ${name}.`);
  const given = taken.filter((wish) => wish !== 'stages' && wishes[wish] !== undefined);
  const options = Object.fromEntries(given.map((wish) => [wish, wishes[wish]]));
  // Operon counts the leaves among its symbols.
  const withLeaves = wishes.symbols &&
    (name === 'gp' || name === 'nsga2') && { symbols: [...wishes.symbols, ...LEAVES] };
  return { name, options: { ...options, ...withLeaves } };
}

import type { IntervalRule } from '../math/interval.js';
import type { Definition, Term } from '../math/term.js';
import type { Tree } from './tree.js';

export type ExportFormat = 'js' | 'python' | 'c' | 'sympy' | 'latex' | 'excel' | 'sql';

/**
 * For each language that does not know a function by our name: its name in that language's library, or a
 * pattern over `$1` and `$2` that needs no brackets. Those not listed write its `formula` in `a` and `b`, if any.
 */
export type Spelling = { readonly [Format in ExportFormat | 'formula']?: string };

/** A function that a tree can apply. All that cistron knows about a function stands in its entry. */
export interface Primitive {
  readonly name: string;
  readonly arity: number;
  /** The order of its arguments does not matter. */
  readonly commutative?: boolean;
  /**
   * The unit of its result: that of all its arguments `alike`, that of the first `raised` to the second, or a product with
   * these powers of theirs. An argument with the power 0 must be a pure number, as all must by default.
   */
  readonly units?: 'alike' | 'raised' | readonly number[];
  /** It has steps, which its derivative does not show. */
  readonly jumps?: boolean;
  /** The operator that stands between its two arguments in a formula. Otherwise it is a call. */
  readonly infix?: '+' | '-' | '*' | '/' | '^';
  /** What it means: the reference that its kernel is tested against. */
  readonly scalar: (...args: number[]) => number;
  /** How it is computed, in either width of float. */
  readonly kernel: Definition;
  /** Its derivative by each argument, given its own value and the arguments. */
  readonly slopes: (value: Term, ...args: Term[]) => readonly Term[];
  /** Its range over intervals. Without a rule or a definition it counts as unbounded, and as safe. */
  readonly interval?: IntervalRule;
  readonly spelling?: Spelling;
  /** For a function that its user wrote as a formula: that text, and its right side over the arguments. */
  readonly definition?: { readonly text: string; readonly body: Tree };
}

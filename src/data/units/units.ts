import { columnOf } from '../../encoding/vocabulary.js';
import { FieldError } from '../../validation/field-error.js';
import { InputError } from '../../validation/input-error.js';
import type { Column, Problem } from '../problem.js';
import { DIMENSIONS, dimensionOf, powersIn } from './symbols.js';

/** The powers of the base dimensions, and after them those of the symbols that the user wrote, so that km stays km. */
export type Unit = readonly number[];

/** The units of one problem. */
export interface Units {
  readonly symbols: readonly string[];
  readonly inputs: readonly Unit[];
  readonly target: Unit;
  readonly none: Unit;
}

export const ROUNDING = 1e-9;

/** The unit of a·bᵖ. */
export const times = (a: Unit, b: Unit, power = 1): Unit => a.map((own, at) => own + power * b[at]);

export function isPure(unit: Unit): boolean {
  for (let at = 0; at < DIMENSIONS; at++) if (!(Math.abs(unit[at]) < ROUNDING)) return false;
  return true;
}

/** From a unit for each column. An indicator needs none. */
export function unitsOf({ inputs, target }: Problem, written: Readonly<Record<string, string>>): Units {
  function read(column: Column) {
    const name = columnOf(column);
    if (column.source && column.source.kind !== 'lag') return [];
    if (!Object.hasOwn(written, name))
      throw new FieldError(
        'the options',
        'units',
        `has none for the column "${name}". A pure number has the unit 1.`,
      );
    try {
      return Array.from(powersIn(written[name]), ([symbol, power]) => ({
        symbol,
        power,
        dimension: dimensionOf(symbol),
      }));
    } catch (error) {
      throw error instanceof InputError
        ? new InputError(`For the column "${name}", ${error.message}`)
        : error;
    }
  }
  const all = [target, ...inputs].map(read);
  const symbols = [...new Set(all.flat().map(({ symbol }) => symbol))];
  const none = Array<number>(DIMENSIONS + symbols.length).fill(0);
  const [own, ...others] = all.map((factors) =>
    factors.reduce(
      (unit, { symbol, power, dimension }) =>
        times(unit, [...dimension, ...symbols.map((other) => Number(other === symbol))], power),
      none as Unit,
    ),
  );
  return { symbols, inputs: others, target: own, none };
}

/** Such as `kg m/s^2`. */
export function unitText(unit: Unit, { symbols }: Units): string {
  const [above, below] = [1, -1].map((sign) =>
    symbols.flatMap((symbol, at) => {
      const power = Number((sign * unit[DIMENSIONS + at]).toFixed(3));
      return power > 0 ? (power === 1 ? symbol : `${symbol}^${power}`) : [];
    }),
  );
  const top = above.join(' ') || '1';
  return below.length === 0 ? top : `${top}/${below.length > 1 ? `(${below.join(' ')})` : below[0]}`;
}

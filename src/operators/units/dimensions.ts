import { isPure, times, type Unit, type Units } from '../../data/units/units.js';
import { fold } from '../../encoding/fold.js';
import type { Primitive } from '../../encoding/primitive.js';
import type { Tree } from '../../encoding/tree.js';

export const isAlike = ({ units }: Primitive): boolean => units === 'alike';
export const isPower = ({ units }: Primitive): boolean => units === 'raised';

/** Unless they are alike, the power of each argument's unit in the result's. */
export const powersFor = ({ units, arity }: Primitive, exponent = 0): readonly number[] =>
  typeof units === 'string' ? [exponent, 0] : (units ?? Array(arity).fill(0));

/** A number in a formula that has to have a unit. */
export interface Carrier {
  readonly value: number;
  readonly unit: Unit;
  /** If it is a template's parameter. */
  readonly name?: string;
}

/** A formula, perhaps with the names of the parameters at its positions. */
export type Labelled = Tree & { readonly names?: readonly (string | undefined)[] };

/** Counted as depths, so that a unit goes to a parameter if it can, and to the numbers of a sum only if it must. */
const DEPTH = { parameter: -1e6, sum: 100 };

interface Part {
  /** If no number in it had any. */
  readonly unit: Unit;
  /** How far down a number is that could give it any other unit, or infinity. */
  readonly depth: number;
  /** Present if it reads no input. */
  readonly value?: number;
  /** Tries to give it this unit. */
  take(unit: Unit): boolean;
}

/** The numbers that need units for a formula to have the target's, or undefined if no units would do. */
export function carriersIn(tree: Labelled, { inputs, target, none }: Units): Carrier[] | undefined {
  const carriers: Carrier[] = [];
  function leaf(own: Unit, value: number, at: number): Part {
    const name = tree.names?.[at];
    const depth = name ? DEPTH.parameter : Math.abs(value) === 1 ? Infinity : 0;
    function take(wanted: Unit): boolean {
      const unit = times(wanted, own, -1);
      const earlier = name && carriers.find((carrier) => carrier.name === name);
      if (earlier) return isPure(times(unit, earlier.unit, -1));
      if (isPure(unit) || value === 0) return true;
      carriers.push({ value, unit, name });
      return depth < Infinity;
    }
    return { unit: own, depth, take };
  }
  const shallowest = (parts: readonly Part[]) =>
    parts.reduce<Part | undefined>(
      (best, part) => (part.depth < (best?.depth ?? Infinity) ? part : best),
      undefined,
    );
  const root = fold<Part>(tree, {
    constant: (value, at) => ({ ...leaf(none, value, at), value }),
    variable: (index, weight, at) => leaf(inputs[index], weight, at),
    call(primitive, parts) {
      const value = parts.every((part) => part.value !== undefined)
        ? primitive.scalar(...parts.map((part) => part.value as number))
        : undefined;
      if (isAlike(primitive)) {
        // An input says more about the unit of a sum than a bare number does.
        const { unit } =
          parts.find(({ depth }) => depth === Infinity) ??
          parts.find((part) => part.value === undefined) ??
          parts[0];
        return {
          unit,
          value,
          depth: DEPTH.sum + Math.max(parts[0].depth, parts[1].depth),
          take: (wanted) => parts.every((part) => part.take(wanted)),
        };
      }
      const powers = powersFor(primitive, parts[1]?.value);
      const unit = parts.reduce((all, part, at) => times(all, part.unit, powers[at]), none);
      const carrier = shallowest(parts.filter((_, at) => powers[at] !== 0));
      function take(wanted: Unit): boolean {
        const lack = times(wanted, unit, -1);
        const share = (part: Part, at: number) =>
          powers[at] === 0 ? none : part === carrier ? times(part.unit, lack, 1 / powers[at]) : part.unit;
        return (
          (carrier !== undefined || isPure(lack)) && parts.every((part, at) => part.take(share(part, at)))
        );
      }
      return { unit, value, depth: 1 + (carrier?.depth ?? Infinity), take };
    },
  });
  return root.take(target) ? carriers : undefined;
}

import { type Units, unitsOf, unitText } from '../../data/units/units.js';
import type { Tree } from '../../encoding/tree.js';
import { rangesOf } from '../../evaluation/ranges.js';
import { type Shape, shapeProver } from '../../evaluation/shapes.js';
import { FieldError } from '../../validation/field-error.js';
import { InputError } from '../../validation/input-error.js';
import type { TreeSpace } from '../tree-space.js';
import { type Basis, basesOf } from '../units/bases.js';
import { carriersIn } from '../units/dimensions.js';
import { type Knowledge, nameIn } from './knowledge.js';
import { structureTests, surchargeBy } from './structure.js';

/** What every formula of a space has to keep to. */
export interface Rules {
  /** It takes a whole formula, with its scale and offset. */
  allows(formula: Tree): boolean;
  /** What a tree's functions cost beyond one node each. */
  surcharge(tree: Tree): number;
  readonly units?: Units & { readonly bases: readonly Basis[]; isConsistent(formula: Tree): boolean };
}

const SHAPES = {
  rising: { order: 1, low: 0, high: Infinity },
  falling: { order: 1, low: -Infinity, high: 0 },
  convex: { order: 2, low: 0, high: Infinity },
  concave: { order: 2, low: -Infinity, high: 0 },
} as const;

function shapeTests(knowledge: Knowledge, { problem, vocabulary: { variables } }: TreeSpace) {
  const { bounds, ranges = {} } = knowledge;
  const indexOf = (field: string, name: string) =>
    variables.indexOf(nameIn(field, name, variables, 'inputs'));
  const shapes: Shape[] = [
    ...(bounds ? [{ order: 0 as const, by: -1, low: bounds[0], high: bounds[1] }] : []),
    ...Object.entries(SHAPES).flatMap(([field, shape]) =>
      (knowledge[field as keyof typeof SHAPES] ?? []).map((name) => ({ ...shape, by: indexOf(field, name) })),
    ),
  ];
  const box = Object.entries(ranges).reduce(
    (all, [name, range]) => all.with(indexOf('ranges', name), range),
    rangesOf(problem),
  );
  return shapes.length > 0 || knowledge.ranges ? [shapeProver(shapes, box)] : [];
}

function unitRules(
  { units: written, unitConstants }: Knowledge,
  { problem, namedNumbers }: TreeSpace,
): Rules['units'] {
  if (!written) {
    if (unitConstants !== undefined)
      throw new FieldError('the options', 'units', 'must be given for any number to have one.');
    return undefined;
  }
  const units = unitsOf(problem, written);
  const bases = basesOf(problem, units);
  const most = (unitConstants ?? 0) + (namedNumbers ?? 0);
  if (most === 0 && !bases[0].powersOf(units.target))
    throw new InputError(
      `No product of powers of the inputs has the unit of "${problem.target.name}", ${unitText(units.target, units)}. ` +
        'Add the input that is missing, or let a number have a unit with --unit-constants 1 (in the library, `unitConstants`).',
    );
  return {
    ...units,
    bases,
    isConsistent: (formula) => (carriersIn(formula, units)?.length ?? Infinity) <= most,
  };
}

/** It refuses knowledge that does not suit the space. */
export function rulesFor(knowledge: Knowledge, space: TreeSpace): Rules {
  const units = unitRules(knowledge, space);
  const tests = [
    ...structureTests(knowledge, space),
    ...(units ? [units.isConsistent] : []),
    ...shapeTests(knowledge, space),
  ];
  return {
    units,
    surcharge: surchargeBy(knowledge, space),
    allows: (formula) => tests.every((test) => test(formula)),
  };
}

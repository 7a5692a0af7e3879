import { type Units, unitsOf, unitText } from '../../data/units/units.js';
import type { Tree } from '../../encoding/tree.js';
import type { Source } from '../../encoding/vocabulary.js';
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
  /** The kinds of rule that it breaks. */
  brokenBy(formula: Tree): string[];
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

function shapeTests(knowledge: Knowledge, { problem, vocabulary: { variables, sources } }: TreeSpace) {
  const { bounds, ranges = {} } = knowledge;
  /** What holds for a column holds for its lags. */
  function indexesOf(field: string, name: string): number[] {
    const own = nameIn(field, name, variables, 'inputs');
    const isLag = (source?: Source) => source?.kind === 'lag' && source.column === own;
    return variables.flatMap((other, index) => (other === own || isLag(sources.get(other)) ? index : []));
  }
  const shapes: Shape[] = [
    ...(bounds ? [{ order: 0 as const, by: -1, low: bounds[0], high: bounds[1] }] : []),
    ...Object.entries(SHAPES).flatMap(([field, shape]) =>
      (knowledge[field as keyof typeof SHAPES] ?? [])
        .flatMap((name) => indexesOf(field, name))
        .map((by) => ({ ...shape, by })),
    ),
  ];
  const box = [...rangesOf(problem)];
  for (const [name, range] of Object.entries(ranges))
    for (const index of indexesOf('ranges', name)) box[index] = range;
  return shapes.length > 0 || knowledge.ranges ? [shapeProver(shapes, box)] : [];
}

function unitRules(
  { units: written, unitConstants }: Knowledge,
  { problem, isWhole }: TreeSpace,
): Rules['units'] {
  if (!written) {
    if (unitConstants !== undefined)
      throw new FieldError('the options', 'units', 'must be given for any number to have one.');
    return undefined;
  }
  const units = unitsOf(problem, written);
  const bases = basesOf(problem, units);
  const most = unitConstants ?? 0;
  if (most === 0 && !isWhole && !bases[0].powersOf(units.target))
    throw new InputError(
      `No product of powers of the inputs has the unit of "${problem.target.name}", ${unitText(units.target, units)}. ` +
        `They have ${[...new Set(units.inputs.map((unit) => unitText(unit, units)))].join(', ')}. ` +
        'Add the input that is missing, or let a number have a unit with --unit-constants 1 (in the library, `unitConstants`).',
    );
  return {
    ...units,
    bases,
    isConsistent: (formula) =>
      (carriersIn(formula, units)?.filter(({ name }) => !name).length ?? Infinity) <= most,
  };
}

/** It refuses knowledge that does not suit the space. */
export function rulesFor(knowledge: Knowledge, space: TreeSpace): Rules {
  const units = unitRules(knowledge, space);
  const kinds = Object.entries({
    structure: structureTests(knowledge, space),
    units: units ? [units.isConsistent] : [],
    shapes: shapeTests(knowledge, space),
  });
  const tests = kinds.flatMap(([, own]) => own);
  return {
    units,
    surcharge: surchargeBy(knowledge, space),
    brokenBy: (formula) => kinds.flatMap(([kind, own]) => (own.every((test) => test(formula)) ? [] : kind)),
    allows: (formula) => tests.every((test) => test(formula)),
  };
}

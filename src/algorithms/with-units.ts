import { type Units, unitText } from '../data/units/units.js';
import { carriersIn } from '../operators/units/dimensions.js';
import type { Finisher } from './finishing.js';

/** Adds the units of the chosen formula's numbers. */
export const withUnits = (finisher: Finisher, units: Units): Finisher => ({
  ...finisher,
  finish(genomes, isLate) {
    const choice = finisher.finish(genomes, isLate);
    const constantUnits = carriersIn(choice.chosen.model.tree, units)?.map(({ value, unit, name }) => ({
      ...(name && { name }),
      value,
      unit: unitText(unit, units),
    }));
    return { ...choice, findings: { ...choice.findings, constantUnits } };
  },
});

// Writes the table of units from mathjs, which would add a second to each start and more than our own size to a page.
import { writeFileSync } from 'node:fs';
import { createUnit, Unit } from 'mathjs';

const ADDED = {
  cal: { definition: '4.184 J', prefixes: 'short' },
  M: { definition: '1 mol/L', prefixes: 'short' },
  Da: { definition: '1.66054e-27 kg', prefixes: 'short' },
  Sv: { definition: '1 J/kg', prefixes: 'short' },
  Gy: { definition: '1 J/kg', prefixes: 'short' },
  Bq: { definition: '1 Hz', prefixes: 'short' },
  rpm: '1 / min',
  d: '1 day',
  yr: '1 year',
  AU: '149597870700 m',
  mph: '1 mi/h',
  knot: '1852 m/h',
  kph: '1 km/h',
  gpm: '1 gal/min',
  ha: '1 hectare',
  Torr: { definition: '1 torr', prefixes: 'short' },
  Nm: { definition: '1 N m', prefixes: 'short' },
  Pas: { definition: '1 Pa s', prefixes: 'short' },
  cP: '0.001 Pa s',
  cSt: '1 mm^2/s',
  lm: '1 cd',
  lx: '1 cd/m^2',
  lux: '1 lx',
  // Only dimensions count, so all money is alike.
  USD: { aliases: ['EUR', 'GBP', 'CHF', 'JPY', 'CNY', 'INR'] },
};
for (const [name, definition] of Object.entries(ADDED))
  if (!Object.hasOwn(Unit.UNITS, name)) createUnit(name, definition, { override: true });

// An angle is a pure number.
const dimensionOf = ({ dimensions }) =>
  Unit.BASE_DIMENSIONS.flatMap((name, at) => (name === 'ANGLE' ? [] : (dimensions[at] ?? 0)));
const prefixSets = [...new Set(Object.values(Unit.UNITS).map(({ prefixes }) => prefixes))];
const kinds = Map.groupBy(
  Object.entries(Unit.UNITS),
  ([, unit]) => `${dimensionOf(unit)} ${prefixSets.indexOf(unit.prefixes)}`,
)
  .values()
  .map((units) => [
    dimensionOf(units[0][1]),
    prefixSets.indexOf(units[0][1].prefixes),
    units.map(([name]) => name),
  ]);

writeFileSync(
  'dist/data/units/known.js',
  `export const PREFIXES = ${JSON.stringify(prefixSets.map(Object.keys))};\nexport const KINDS = ${JSON.stringify([...kinds])};\n`,
);

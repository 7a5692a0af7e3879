import { Random } from '../../random/random.js';

function sampled(
  name: string,
  header: string,
  rows: number,
  row: (between: (low: number, high: number) => number, random: Random) => (number | string)[],
): File {
  const random = new Random(1);
  const between = (low: number, high: number) =>
    Number((low + (high - low) * random.uniform()).toPrecision(4));
  const written = (cell: number | string) => (typeof cell === 'number' ? Number(cell.toPrecision(6)) : cell);
  const lines = Array.from({ length: rows }, () => row(between, random).map(written).join());
  return new File([`${[header, ...lines].join('\n')}\n`], name, { type: 'text/csv' });
}

/** Simulated measurements, with noise. */
export const EXAMPLES: Readonly<Record<string, () => File>> = {
  Pendulum: () =>
    sampled('pendulum.csv', 'length,gravity,mass,period', 200, (between, random) => {
      const [length, gravity] = [between(0.1, 2), between(1.6, 25)];
      return [
        length,
        gravity,
        between(0.1, 5),
        2 * Math.PI * Math.sqrt(length / gravity) + 0.02 * random.normal(),
      ];
    }),
  'Damped spring': () =>
    sampled('spring.csv', 'time,height', 400, (between, random) => {
      const time = between(0, 8);
      return [time, 2.5 * Math.exp(-0.3 * time) * Math.cos(2 * time) + 0.05 * random.normal()];
    }),
  Enzyme: () =>
    sampled('enzyme.csv', 'substrate,enzyme,buffer,rate', 300, (between, random) => {
      const [substrate, enzyme, buffer] = [
        between(0.1, 10),
        between(0.5, 2),
        random.pick(['tris', 'phosphate', 'hepes']),
      ];
      const rate = (8 * enzyme * substrate) / (1.5 + substrate) + (buffer === 'tris' ? 2 : 0);
      return [substrate, enzyme, buffer, rate + 0.2 * random.normal()];
    }),
};

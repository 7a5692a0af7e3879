import { asFunction } from '../encoding/as-function.js';
import { parse } from '../encoding/parse.js';
import { vocabulary } from '../encoding/vocabulary.js';
import { Random } from '../random/random.js';
import { keyOf } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';

/** Draws rows of inputs. */
type Sampling = (random: Random) => number[][];
type Range = readonly [low: number, high: number];

const uniform =
  (rows: number, ...ranges: Range[]): Sampling =>
  (random) =>
    Array.from({ length: rows }, () => ranges.map(([low, high]) => low + (high - low) * random.uniform()));

/** Every combination of so many even steps, ends included. */
const grid =
  (count: number, ...ranges: Range[]): Sampling =>
  () =>
    ranges.reduce<number[][]>(
      (rows, [low, high]) =>
        rows.flatMap((row) =>
          Array.from({ length: count }, (_, at) => [...row, low + ((high - low) * at) / (count - 1)]),
        ),
      [[]],
    );

const times = (count: number, range: Range): Range[] => Array(count).fill(range);

interface Generator {
  readonly formula: string;
  readonly train: Sampling;
  readonly test: Sampling;
  /** The standard deviation of normal noise. */
  readonly noise?: number;
}

const drawn = (
  formula: string,
  rows: readonly [train: number, test: number],
  ranges: Range[],
  noise?: number,
): Generator => ({
  ...{ formula, noise },
  train: uniform(rows[0], ...ranges),
  test: uniform(rows[1], ...ranges),
});
const nguyen = (formula: string, range: Range, inputs = 1) =>
  drawn(formula, [inputs === 1 ? 20 : 100, 500], times(inputs, range));
const powers = (highest: number) => Array.from({ length: highest }, (_, at) => `x1^${at + 1}`).join(' + ');
const keijzer = (formula: string) => drawn(formula, [20, 1000], times(2, [-3, 3]));
const SALUSTOWICZ = 'exp(-x1) * x1^3 * cos(x1) * sin(x1) * (cos(x1) * sin(x1)^2 - 1)';

/** The field's usual test problems, for experiments. No search knows of them. */
const GENERATORS = {
  'nguyen-1': nguyen(powers(3), [-1, 1]),
  'nguyen-2': nguyen(powers(4), [-1, 1]),
  'nguyen-3': nguyen(powers(5), [-1, 1]),
  'nguyen-4': nguyen(powers(6), [-1, 1]),
  'nguyen-5': nguyen('sin(x1^2) * cos(x1) - 1', [-1, 1]),
  'nguyen-6': nguyen('sin(x1) + sin(x1 + x1^2)', [-1, 1]),
  'nguyen-7': nguyen('log(x1 + 1) + log(x1^2 + 1)', [0, 2]),
  'nguyen-8': nguyen('sqrt(x1)', [0, 4]),
  'nguyen-9': nguyen('sin(x1) + sin(x2^2)', [-1, 1], 2),
  'nguyen-10': nguyen('2 * sin(x1) * cos(x2)', [-1, 1], 2),
  'keijzer-1': {
    formula: '0.3 * x1 * sin(2 * pi * x1)',
    train: grid(21, [-1, 1]),
    test: grid(2001, [-1, 1]),
  },
  'keijzer-4': { formula: SALUSTOWICZ, train: grid(201, [0, 10]), test: grid(201, [0.05, 10.05]) },
  'keijzer-5': drawn(
    '30 * x1 * x3 / ((x1 - 10) * x2^2)',
    [20, 120],
    [
      [-1, 1],
      [1, 2],
      [-1, 1],
    ],
  ),
  'keijzer-11': keijzer('x1 * x2 + sin((x1 - 1) * (x2 - 1))'),
  'keijzer-12': keijzer('x1^4 - x1^3 + x2^2 / 2 - x2'),
  'keijzer-13': keijzer('6 * sin(x1) * cos(x2)'),
  'keijzer-14': keijzer('8 / (2 + x1^2 + x2^2)'),
  'keijzer-15': keijzer('x1^3 / 5 + x2^3 / 2 - x2 - x1'),
  'vladislavleva-1': {
    formula: 'exp(-(x1 - 1)^2) / (1.2 + (x2 - 2.5)^2)',
    train: uniform(100, ...times(2, [0.3, 4])),
    test: grid(45, ...times(2, [-0.2, 4.2])),
  },
  'vladislavleva-2': { formula: SALUSTOWICZ, train: grid(100, [0.05, 9.95]), test: grid(221, [-0.5, 10.5]) },
  'vladislavleva-4': {
    formula: `10 / (5 + ${[1, 2, 3, 4, 5].map((at) => `(x${at} - 3)^2`).join(' + ')})`,
    train: uniform(1024, ...times(5, [0.05, 6.05])),
    test: uniform(5000, ...times(5, [-0.25, 6.35])),
  },
  'pagie-1': {
    formula: '1 / (1 + x1^-4) + 1 / (1 + x2^-4)',
    train: grid(26, ...times(2, [-5, 5])),
    test: uniform(1000, ...times(2, [-5, 5])),
  },
  'poly-10': drawn(
    'x1 * x2 + x3 * x4 + x5 * x6 + x1 * x7 * x9 + x3 * x6 * x10',
    [250, 250],
    times(10, [-1, 1]),
  ),
  'friedman-1': drawn(
    '10 * sin(pi * x1 * x2) + 20 * (x3 - 0.5)^2 + 10 * x4 + 5 * x5',
    [500, 5000],
    times(10, [0, 1]),
    1,
  ),
} satisfies Record<string, Generator>;

export type GeneratorName = keyof typeof GENERATORS;
export const generatorName = keyOf(GENERATORS);

/** A test problem's rows, with the inputs x1, x2, … and the target y. */
export function generate(name: GeneratorName, seed = 1): Record<'train' | 'test', Record<string, number>[]> {
  const {
    formula,
    train,
    test,
    noise = 0,
  }: Generator = GENERATORS[decode(generatorName, name, "the problem's name")];
  const random = new Random(seed);
  function rowsOf(sampling: Sampling) {
    const rows = sampling(random);
    const names = rows[0].map((_, at) => `x${at + 1}`);
    const law = asFunction(parse(formula, vocabulary(names)));
    return rows.map((row) => ({
      ...Object.fromEntries(names.map((input, at) => [input, row[at]])),
      y: law(row) + noise * random.normal(),
    }));
  }
  return { train: rowsOf(train), test: rowsOf(test) };
}

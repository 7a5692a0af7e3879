import type { FitResult } from '../../algorithms/result.js';
import type { Score } from '../../model/score.js';
import { word } from '../../studio/views/command-line.js';
import { endingOf } from '../../studio/views/ending.js';
import { count, shownR2, shownRmse } from '../../studio/views/figures.js';
import { parameterTable } from '../parameter-table.js';

const LONGEST_TABLE = 12;
const WIDEST_FORMULA = 90;

const frontLine = (mark: string, size: string, r2: string, formula: string): string =>
  `${mark} ${size.padStart(4)}  ${r2.padStart(9)}  ${formula.length > WIDEST_FORMULA ? `${formula.slice(0, WIDEST_FORMULA - 1)}…` : formula}`;

/** The chosen member, and others evenly spread. Each has the number that `--pick` takes. */
function frontTable({ front, formula: chosen }: FitResult): string[] {
  const every = Math.ceil(front.length / LONGEST_TABLE);
  const lines = front.flatMap(({ size, train, formula }, index) =>
    index % every === 0 || formula === chosen
      ? frontLine(
          `${formula === chosen ? '>' : ' '} ${`${index}`.padStart(2)}`,
          `${size}`,
          shownR2(train),
          formula,
        )
      : [],
  );
  return [frontLine('pick', 'size', 'train R²', 'formula'), ...lines];
}

export const scoreLine = (part: string, score: Score): string =>
  `${part.padEnd(5)}  R² ${shownR2(score)}  RMSE ${shownRmse(score)}  rows ${count(score.rows)}` +
  (score.chi2PerDof == null ? '' : `  χ²/dof ${score.chi2PerDof.toPrecision(3)}`);

function validationLines({ crossValidation: scores }: FitResult): string[] {
  if (!scores) return [];
  const r2 = (value: number | null) => value?.toFixed(6) ?? 'undefined';
  return [
    `folds  R² ${r2(scores.r2)}  over ${scores.folds} folds, where linear regression gets ${r2(scores.linear.r2)}`,
  ];
}

export const scoreLines = ({ train, test }: Pick<FitResult, 'train' | 'test'>): string[] => [
  scoreLine('train', train),
  ...(test ? [scoreLine('test', test)] : []),
];

export const nextSteps = (file: string, out?: string): string[] =>
  out === undefined
    ? ['To keep this model, run the same command with --out model.json']
    : [
        `Next: cistron predict ${word(out)} ${word(file)}`,
        `      cistron export ${word(out)} --format python`,
      ];

/** The result for a person to read. The answer comes near the end, where the terminal leaves it in view. */
export function summary(result: FitResult): string[] {
  const { front, formula, notes, parameters = [] } = result;
  return [
    ...frontTable(result),
    '',
    endingOf(result),
    ...notes,
    ...(parameters.length > 0 ? ['', ...parameterTable(parameters)] : []),
    '',
    `${front[0].model.target} = ${formula}`,
    '',
    ...scoreLines(result),
    ...validationLines(result),
    '',
  ];
}

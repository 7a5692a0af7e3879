import { isLoneStatus } from '../cells/kind.js';
import { filledIn, isComment, isFilled, isNumber, isWord, type Line, textIn } from './line.js';
import { isUnitsRow, unitIn } from './units-row.js';

/** Where the table is among the first lines of a file. */
export interface Layout {
  readonly names?: readonly string[];
  readonly units?: readonly string[];
  /** The line of a title that could have been the header. */
  readonly rival?: number;
  /** The index of its first row. */
  readonly start: number;
  /** For each column, whether it holds numbers. */
  readonly isNumeric: readonly boolean[];
}

/** What the first lines of a file show. The later half of them tells which columns hold numbers. */
class Survey {
  readonly written: readonly Line[];
  /** Those that are no comments. */
  readonly plain: readonly Line[];
  readonly isNumeric: readonly boolean[];
  /** The lines from the first that is all numbers where it should be, if any is. */
  readonly body: readonly Line[];

  constructor(lines: readonly Line[]) {
    this.written = lines.filter(filledIn);
    this.plain = this.written.filter((line) => !isComment(line) || line.cells.slice(1).some(isNumber));
    const later = this.plain.slice(this.plain.length >> 1);
    const width = later.reduce((most, { cells }) => Math.max(most, cells.length), 0);
    this.isNumeric = Array.from({ length: width }, (_, at) => {
      const numbers = later.filter(({ cells }) => isNumber(cells[at])).length;
      return (
        numbers > 0 && numbers >= later.filter(({ cells }) => cells.length > 1 && isWord(cells[at])).length
      );
    });
    const numeric = this.isNumeric.filter(Boolean).length;
    const first = this.plain.findIndex(
      (line) => this.count(line, isWord) === 0 && 2 * this.count(line, isNumber) > numeric,
    );
    this.body = first < 0 ? [] : this.plain.slice(first);
  }

  /** Of a line's cells in the columns of numbers. */
  count({ cells }: Line, test: (cell: unknown) => boolean): number {
    return cells.filter((cell, at) => this.isNumeric[at] && test(cell)).length;
  }

  /** A word that comes again among numbers is a status, and its line is a row. */
  readonly isName = (cell: unknown): boolean =>
    isWord(cell) &&
    !isLoneStatus(textIn(cell)) &&
    !this.body.some((line) => line.cells.includes(cell) && this.count(line, isNumber) > 0);

  /** As in a row of units, where 1 is a unit, and so is a dash unless it stands for missing cells below. */
  hasNoValue(line: Line): boolean {
    const isUnit = (cell: unknown) =>
      this.isName(cell) || (textIn(cell) === '-' && !this.body.some(({ cells }) => cells.includes(cell)));
    return (
      this.count(line, isUnit) > 0 && this.count(line, (cell) => isNumber(cell) && textIn(cell) !== '1') === 0
    );
  }

  isWordy(line: Line): boolean {
    return !isComment(line) && 2 * this.count(line, this.isName) > this.count(line, isFilled);
  }
}

/** Whether the columns are named 0, 1, 2, as pandas names those of an array. */
const isCounting = ([first, ...rest]: readonly Line[]): boolean =>
  rest.length > 0 &&
  first.cells.length > 1 &&
  first.cells.every((cell, at) => textIn(cell) === `${at}`) &&
  rest.every(({ cells }) => cells.every((cell) => !/^-?\d+$/.test(textIn(cell))));

/** The last line of words above the numbers. Failing that, a comment or a line with any name that spans them. */
function lastHeading(survey: Survey): Line | undefined {
  const { written, plain, body } = survey;
  const [first] = body;
  if (!first) return plain.find((line) => filledIn(line) > 1) ?? plain[0];
  // A title has one cell, and so has the header of an index and one column.
  const isNoTitle = (line: Line) =>
    filledIn(line) >= Math.min(2, filledIn(first) - Number(!isFilled(line.cells[0])));
  const above = written.slice(0, written.indexOf(first)).filter(isNoTitle);
  const spanning = above.filter(({ cells }) => cells.length === first.cells.length);
  return (
    above.findLast((line) => survey.isWordy(line)) ??
    spanning.find((line) => !isComment(line) && survey.count(line, survey.isName) > 0) ??
    spanning.findLast(isComment) ??
    (isCounting(body) ? first : undefined)
  );
}

function namesIn(line: Line): string[] {
  const [first, ...rest] = line.cells.map((cell) => textIn(cell).replace(/^"(.*)"$/, '$1'));
  // NumPy writes its header as a comment.
  return [first.replace(/^#(?! of )\s*(?=.)/, ''), ...rest];
}

/** Finds the header by the numbers under it. `header` is its line if the user gave that, or 0 for none. */
export function layoutOf(lines: readonly Line[], header?: number): Layout {
  const survey = new Survey(lines);
  const { written, plain, body, isNumeric } = survey;
  const heading =
    header === undefined ? lastHeading(survey) : header && written.find(({ number }) => number >= header);
  if (!heading) {
    const isRow = (line: Line) =>
      line === body[0] ||
      (line.cells.length === isNumeric.length && (header === 0 || survey.count(line, isNumber) > 0));
    const first = plain.find(isRow);
    return { start: first ? lines.indexOf(first) : lines.length, isNumeric };
  }
  const above = (line: Line): Line | undefined => written[written.indexOf(line) - 1];
  const spans = (line?: Line): line is Line => !header && line?.cells.length === heading.cells.length;
  let names = heading;
  // Loggers write several lines under the names.
  for (
    let line = above(names);
    line && !header && (names === heading || spans(line)) && isUnitsRow(names, line);
    line = above(names)
  )
    names = line;
  const title = above(names);
  const isRival =
    spans(title) &&
    title.number === names.number - 1 &&
    filledIn(title) >= filledIn(names) &&
    survey.isWordy(title);
  const next = written[written.indexOf(names) + 1];
  const units =
    next && body.length > 0 && survey.hasNoValue(next) && (header || isUnitsRow(next, names))
      ? next
      : undefined;
  const last = names === heading ? (units ?? heading) : heading;
  return {
    names: namesIn(names),
    units: units?.cells.map(unitIn),
    rival: isRival ? title.number : undefined,
    start: lines.indexOf(last) + 1,
    isNumeric,
  };
}

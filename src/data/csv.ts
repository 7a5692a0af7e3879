import Papa from 'papaparse';
import { InputError } from '../validation/input-error.js';
import { numberIn, strayCell } from './cell.js';
import { Frame } from './frame.js';

// Only one chunk's cells exist as strings at a time.
const CHUNK_CHARACTERS = 2 ** 18;

function occurrences(text: string, part: string): number {
  let count = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) count++;
  return count;
}

/** Calls `visit` with each record and the line on which it starts. */
function eachRecord(text: string, source: string, visit: (cells: string[], line: number) => void): void {
  const quoted = text.includes('"');
  let line = 1;
  const chunk = ({ data, errors }: Papa.ParseResult<string[]>) => {
    for (const [at, cells] of data.entries()) {
      if (errors[0]?.row === at) throw new InputError(`Line ${line} of ${source} has an unmatched quote.`);
      visit(cells, line++);
      if (quoted) for (const cell of cells) line += occurrences(cell, '\n');
    }
  };
  // Papa's types offer chunks for files alone, but it cuts strings too.
  Papa.parse(text, { delimiter: ',', chunkSize: CHUNK_CHARACTERS, chunk } as Papa.ParseConfig);
}

function namesIn(header: readonly string[], place: string): string[] {
  const names = header.map((cell) => cell.trim());
  if (names.length === 1 && /[;\t]/.test(names[0])) {
    throw new InputError(`${place} has no comma. Columns must be separated by commas.`);
  }
  if (names.every((name) => numberIn(name) !== undefined)) {
    throw new InputError(`${place} must name the columns, but it holds values. Add a header.`);
  }
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name)) throw new InputError(`${place} names two columns "${name}". Rename one.`);
    seen.add(name);
  }
  return names;
}

/** Calls `visit` with each row under the header, and gives the header's names. */
function eachRow(
  text: string,
  source: string,
  visit: (cells: string[], names: readonly string[], line: number) => void,
): string[] {
  let names: string[] = [];
  eachRecord(text.trimEnd(), source, (cells, line) => {
    // In a table of one column, a blank line is a missing cell.
    if (cells.length === 1 && names.length !== 1 && cells[0].trim() === '') return;
    if (names.length === 0) names = namesIn(cells, `Line ${line} of ${source}`);
    else if (cells.length === names.length) visit(cells, names, line);
    else {
      const found = `${cells.length} cell${cells.length === 1 ? '' : 's'}`;
      throw new InputError(`Line ${line} of ${source} has ${found}, but the header has ${names.length}.`);
    }
  });
  if (names.length === 0) throw new InputError(`There is nothing in ${source}.`);
  return names;
}

/** Reads comma-separated text with one header line. `source` is what messages call it. */
export function parseCsv(text: string, source = 'the CSV text'): Frame {
  const mostRows = Math.max(occurrences(text, '\n'), occurrences(text, '\r'));
  let columns: Float64Array[] = [];
  const firstStrays: InputError[] = [];
  let rows = 0;

  const header = eachRow(text, source, (cells, names, line) => {
    if (rows === 0) columns = names.map(() => new Float64Array(mostRows));
    for (let at = 0; at < cells.length; at++) {
      const value = numberIn(cells[at]);
      if (value !== undefined) columns[at][rows] = value;
      else firstStrays[at] ??= strayCell(cells[at], names[at], `Line ${line} of ${source}`);
    }
    rows++;
  });

  return new Frame(source, header, rows, (name) => {
    const at = header.indexOf(name);
    if (firstStrays[at]) throw firstStrays[at];
    return rows === 0 ? new Float64Array(0) : columns[at].subarray(0, rows);
  });
}

/** The cells of the named columns, as written. `frame` is what `parseCsv` made of the same text. */
export function textColumns(text: string, frame: Frame, names: readonly string[]): string[][] {
  for (const name of names) frame.assertColumn(name);
  const places = names.map((name) => frame.names.indexOf(name));
  const columns = names.map((): string[] => []);
  if (names.length === 0) return columns;
  eachRow(text, frame.source, (cells) => {
    for (let at = 0; at < places.length; at++) columns[at].push(cells[places[at]]);
  });
  return columns;
}

/** Text that a spreadsheet would run. A signed number is no such text. */
const FORMULA = /^(?!\s*[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?\s*$)(?:[\t\r]|\s*[-+=@])/i;

/** Lines of CSV. A cell that a spreadsheet would take for a formula gets a leading apostrophe. */
export const csvLines = (rows: (string | number)[][]): string =>
  `${Papa.unparse(rows, { newline: '\n', escapeFormulae: FORMULA })}\n`;

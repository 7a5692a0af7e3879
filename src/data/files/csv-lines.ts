import Papa from 'papaparse';

/** Text that a spreadsheet would run. A signed number is no such text. */
const FORMULA = /^(?!\s*[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?\s*$)(?:[\t\r]|\s*[-+=@])/i;

/** Lines of CSV. A cell that a spreadsheet would take for a formula gets a leading apostrophe. */
export const csvLines = (rows: (string | number)[][]): string =>
  // A spreadsheet that cuts at semicolons or tabs would otherwise find a new cell inside one.
  `${Papa.unparse(rows, { newline: '\n', escapeFormulae: FORMULA, quotes: (cell) => /[;\t]/.test(cell) })}\n`;

import { filledIn, isComment, type Line, textIn } from './line.js';

const SYMBOL = String.raw`(?:[pnµμumcdhkMG]?(?:m|g|s|A|K|mol|Hz|N|Pa|J|Wh?|C|V|F|Ω|T|[lL]|bar|eV|rad)|°[CF]?|deg ?[CF]?|%|min|hr?|d|sec|rpm|pp[mb]|psi[ag]?|atm|[gl]pm|cfm|mph|k[mp]h|ft|in|lbs?|dB|ohm|[-–1]|\p{Sc}|(?:met(?:er|re)|second|minute|hour|day|year|volt|watt|knot|mile|lit(?:er|re)|percent|amp|count|degree|unit|(?:kilo)?gram)s?)(?:\^?-?\d|[²³])?`;
const UNIT = new RegExp(String.raw`^(?:\[.*\]|\(.*\)|${SYMBOL}(?:[*/·. ]\(?${SYMBOL}\)?){0,5})$`, 'u');
/** With this many columns, a title would not fill them all. */
const WIDE = 4;

/** Whether a line of words gives the units of the names above it. Otherwise it has the names, under a title. */
export function isUnitsRow(line: Line, above: Line): boolean {
  if (isComment(above) || filledIn(above) < filledIn(line)) return false;
  return (
    filledIn(above) >= WIDE ||
    2 * line.cells.filter((cell) => UNIT.test(textIn(cell))).length > filledIn(line)
  );
}

export const unitIn = (cell: unknown): string => textIn(cell).replace(/^[[(](.*)[\])]$/, '$1');

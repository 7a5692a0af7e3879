import { parseHTML } from 'linkedom';
import { DEFAULT_SYMBOLS } from '../../algorithms/default-symbols.js';
import type { FitResult } from '../../algorithms/result.js';
import { accountOf, type Classification } from '../../studio/account.js';
import type { Moment } from '../../studio/history.js';
import { word } from '../../studio/views/command-line.js';
import { reportPage } from '../../studio/views/report.js';
import { pageStyles } from '../studio/site.js';
import { withoutPasswords } from '../terminal.js';

interface Search {
  readonly result: FitResult;
  readonly history: readonly Moment[];
}

/** A classifier has a search for each of its formulas. */
export function reportFile(
  searches: readonly Search[],
  options: object,
  classification?: Classification,
): string {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const settings = {
    symbols: DEFAULT_SYMBOLS,
    loss: searches[0].result.model.evidence?.loss,
    ...Object.fromEntries(given),
  };
  const command = ['cistron', ...process.argv.slice(2).map(withoutPasswords).map(word)].join(' ');
  return reportPage(
    parseHTML('<html></html>').document,
    searches.map(({ result, history }) => accountOf(result, { history, settings, command, classification })),
    pageStyles(),
  );
}

import { unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { FieldError } from '../../validation/field-error.js';
import { shown } from '../../validation/input-error.js';
import { type Frame, matching } from '../frame.js';
import { LIMITS, pastLimit } from '../limits.js';
import type { Reading } from './frame-builder.js';
import { isFilled } from './line.js';
import { Sheet } from './sheet.js';

function unzippedSize(bytes: ArrayBuffer): number {
  let size = 0;
  unzipSync(new Uint8Array(bytes), {
    filter({ originalSize }) {
      size += originalSize;
      return false;
    },
  });
  return size;
}

/** Reads the sheet of an xlsx file that is named or counted from 1, or else the only one with numbers. */
export async function fromWorkbook(
  bytes: ArrayBuffer,
  reading: Reading & { readonly sheet?: string | number; readonly header?: number },
): Promise<Frame> {
  const { source, sheet: wanted } = reading;
  if (unzippedSize(bytes) > LIMITS.documentBytes)
    throw pastLimit(source, `${LIMITS.documentBytes / 1e6} MB once unzipped`);
  const sheets = await readWorkbook(bytes);
  const names = sheets.map(({ sheet }) => sheet);
  const filled = sheets.filter(({ data }) => data.some((cells) => cells.some(isFilled)));
  const numeric = filled.filter(({ data }) =>
    data.some((cells) => cells.some((cell) => typeof cell === 'number')),
  );
  const likely = numeric.length > 0 ? numeric : filled;
  const chosen =
    wanted === undefined
      ? likely.length <= 1 && (likely[0] ?? sheets[0])
      : (sheets[names.indexOf(matching(`${wanted}`, names) ?? '')] ?? sheets[Number(wanted) - 1]);
  if (!chosen) {
    const given = wanted === undefined ? '' : `, not ${shown(wanted)}`;
    const complaint = `must name one of the sheets of ${source}${given}: ${names.map(shown).join(', ')}.`;
    throw new FieldError('the options', 'sheet', complaint);
  }
  const sheet = new Sheet(reading, 'Row');
  for (const [at, cells] of chosen.data.entries()) sheet.add(cells, at + 1);
  return sheet.close();
}

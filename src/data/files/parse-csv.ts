import { text as textCodec } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import type { Frame } from '../frame.js';
import { DelimitedReader } from './delimited.js';
import { type ReadOptions, readOptions } from './read-options.js';

const PIECE_CHARACTERS = 2 ** 18;

/** Reads text whose columns are separated by commas, semicolons, tabs, bars or spaces. */
export function parseCsv(text: string, options: ReadOptions = {}): Frame {
  decode(textCodec, text, 'the CSV text');
  const { source = 'the CSV text', ...rest } = decode(readOptions, options, 'the options');
  const reader = new DelimitedReader({ ...rest, source });
  for (let at = Number(text.startsWith('\ufeff')); at < text.length; at += PIECE_CHARACTERS)
    reader.add(text.slice(at, at + PIECE_CHARACTERS));
  return reader.close();
}

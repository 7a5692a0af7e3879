import * as t from 'io-ts';
import { DEFAULT_SEED, Random } from '../random/random.js';
import { wholeNumber } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';

export interface DrawOptions {
  /** 10,000 by default. Four times as many show a fault of half the size. */
  readonly draws?: number;
  /** 1 by default. */
  readonly seed?: number;
}

const drawOptions = t.partial({ draws: wholeNumber(100), seed: wholeNumber(0) });

export function drawsFrom(options: DrawOptions): { draws: number; random: Random } {
  const { draws = 10_000, seed = DEFAULT_SEED } = decode(drawOptions, options, 'the options of a check');
  return { draws, random: new Random(seed) };
}

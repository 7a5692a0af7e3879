import * as t from 'io-ts';
import type { Population } from '../operators/individual.js';
import type { Selector } from '../operators/stages/select.js';
import { fraction } from '../validation/codecs.js';
import { InputError } from '../validation/input-error.js';
import { type DrawOptions, drawsFrom } from './draws.js';

/** A correct selector fails for at most this share of seeds. */
const FALSE_ALARMS = 1e-6;

const surprise = (seen: number, expected: number) => (seen === 0 ? 0 : seen * Math.log(seen / expected));

/** Chernoff's bound on the chance of a share this far off, to one side. Unlike χ², it holds for rare picks too. */
const chanceOf = (share: number, probability: number, draws: number): number =>
  Math.exp(-draws * (surprise(share, probability) + surprise(1 - share, 1 - probability)));

/**
 * Throws unless the selector picks each member about as often as its probability says.
 *
 * @example assertSelectorDistribution(tournament(2), populationWith([1, 2]), [3 / 4, 1 / 4])
 */
export function assertSelectorDistribution(
  selector: Selector,
  population: Population,
  probabilities: readonly number[],
  options: DrawOptions = {},
): void {
  const { members } = population;
  const { draws, random } = drawsFrom(options);
  const areFractions = t.array(fraction).is(probabilities) && probabilities.length === members.length;
  if (!areFractions || Math.abs(probabilities.reduce((sum, each) => sum + each, 0) - 1) > 1e-6)
    throw new InputError(`Give ${members.length} probabilities, one for each member, that add up to 1.`);

  const pick = selector(population);
  const counts = new Map<unknown, number>();
  for (let draw = 0; draw < draws; draw++) {
    const picked = pick(random);
    counts.set(picked, (counts.get(picked) ?? 0) + 1);
  }
  const faults = members.flatMap((member, at) => {
    const count = counts.get(member) ?? 0;
    const isPlausible = 2 * members.length * chanceOf(count / draws, probabilities[at], draws) > FALSE_ALARMS;
    return isPlausible
      ? []
      : `member ${at} ${count} times, not about ${Math.round(probabilities[at] * draws)}`;
  });
  if (faults.length > 0) throw new Error(`In ${draws} draws the selector picked ${faults.join('; ')}.`);
}

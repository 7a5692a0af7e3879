import { ln } from '../../evaluation/likelihood.js';
import { project } from '../../evaluation/screening/projection.js';
import { lowest } from '../../math/lowest.js';
import type { Random } from '../../random/random.js';
import { relaxed } from './relaxed.js';
import { type Climber, natsOf, type Term } from './term.js';

const MOST_SWEEPS = 2;
/** A sum can need two more terms at once, so it may get worse this many times. */
const PATIENCE = 2;
/** Atoms are stored in 32 bits, so this share of the target's squares is an exact fit. */
const EXACT = 1e-12;

export interface StepwisePlan {
  /** Weighted, and of length 1. */
  readonly target: Float64Array;
  /** The number 1, weighted. */
  readonly unit: Term;
  /** Terms that are in from the start. They may leave, but do not change. */
  readonly given: readonly Term[];
  readonly mostTerms: number;
  readonly mostNodes: number;
  /** Beyond this many terms, none is revised after an addition. The cost grows with its cube. */
  readonly mostRevised: number;
  /** Whether exponents are also tuned as real numbers, which is slow. */
  readonly relaxes: boolean;
}

const nodesIn = (terms: readonly Term[]): number =>
  terms.reduce(
    (sum, { powers }) => [...powers.keys()].reduce((count, { nodes }) => count + nodes.length + 1, sum),
    0,
  );

/** A short sum of products that fits the target. After each addition, every term is revised in the light of the others. */
export function stepwise(
  climber: Climber,
  { target, unit, given, mostTerms, mostNodes, mostRevised, relaxes }: StepwisePlan,
  random: Random,
) {
  const { screen, rows, count } = climber;
  const fitOf = (terms: readonly Term[]) =>
    project(
      target,
      terms.map(({ column }) => column),
    );
  const natsFor = (terms: readonly Term[]) =>
    terms.reduce(
      (sum, { powers }) => sum + natsOf(powers),
      (count / 2) * ln(Math.max(fitOf(terms).error, EXACT)),
    );

  function revised(start: readonly Term[]): readonly Term[] {
    let terms = start;
    for (let sweep = 0, isSettled = false; sweep < MOST_SWEEPS && !isSettled; sweep++) {
      isSettled = true;
      for (const old of terms) {
        if (given.includes(old)) continue;
        screen.aim(fitOf(terms.filter((other) => other !== old)), rows);
        // Swapping a power of an input for a function of it takes two steps, of which the first loses.
        const stripped =
          relaxes && old.powers.size > 0 && climber.without(old, random.pick([...old.powers.keys()]));
        const [near, far] = [climber.climb(old), stripped && climber.climb(stripped)];
        const { term } = far && far.saving > near.saving + 0.1 ? far : near;
        isSettled &&= term === old;
        terms = terms.with(terms.indexOf(old), term);
      }
    }
    return terms;
  }

  function thinned(start: readonly Term[]): readonly Term[] {
    let [terms, nats] = [start, natsFor(start)];
    for (const doubtful of start) {
      const rest = terms.filter((term) => term !== doubtful);
      const without = natsFor(rest);
      if (rest.length > 0 && without < nats) [terms, nats] = [rest, without];
    }
    return terms;
  }

  let terms = given;
  let best = { terms, nats: natsFor(terms) };
  for (let misses = 0; misses < PATIENCE && terms.length < given.length + mostTerms; ) {
    const fit = fitOf(terms);
    if (fit.error < EXACT) break;
    screen.aim(fit, rows);
    const free = terms.filter((term) => !given.includes(term));
    const seeds = [unit, ...(free.length > 0 && free.length < mostRevised ? [random.pick(free)] : [])];
    const { term } = [...new Set(seeds)]
      .map((seed) => climber.climb(seed))
      .reduce((a, b) => (b.saving > a.saving ? b : a));
    terms = [...terms, term];
    if (free.length < mostRevised)
      terms = revised(relaxes ? lowest([terms, relaxed(climber, target, terms, given)], natsFor) : terms);
    const lean = free.length < mostRevised ? thinned(terms) : terms;
    if (nodesIn(lean) > mostNodes) break;
    const nats = natsFor(lean);
    if (nats < best.nats - 1)
      [best, terms] = [{ terms: lean, nats }, lean.length < terms.length - 1 ? lean : terms];
    else misses++;
  }
  const lean = thinned(best.terms);
  return { terms: lean, coefficients: fitOf(lean).coefficients() };
}

import { byRankAndCrowding } from '../pareto/by-rank-and-crowding.js';
import { type EpsilonOptions, epsilonFrom } from '../pareto/epsilon.js';
import type { Selector } from '../stages/select.js';
import { tournament } from './tournament.js';

/** NSGA-II's tournament: the earlier front wins, and then the less crowded. See `byRankAndCrowding`. */
export function crowdedTournament(size = 2, options: EpsilonOptions = {}): Selector {
  const epsilon = epsilonFrom(options, 'crowdedTournament');
  return tournament(size, { order: (members) => byRankAndCrowding(members, { epsilon }) });
}

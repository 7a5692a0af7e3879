import { extendFront } from '../front.js';
import { combined } from '../measurements.js';
import type { State } from '../state.js';
import { NOTABLE_IMPROVEMENT } from '../succession.js';

/** The islands as one state, with all their members and one front. */
export function merged<G>(islands: readonly State<G>[]): State<G> {
  const total = (field: 'evaluations' | 'slots' | 'meanSize') =>
    islands.reduce((sum, island) => sum + island[field], 0);
  const most = (field: 'generation' | 'selectionPressure' | 'precision') =>
    Math.max(...islands.map((island) => island[field]));
  // To catch up with another island is no improvement.
  const lowest = Math.min(...islands.map(({ improvedTo }) => improvedTo));
  const [{ improvedAt, improvedTo, epoch }] = islands
    .filter((island) => !(island.improvedTo - lowest > NOTABLE_IMPROVEMENT.front * Math.abs(lowest)))
    .sort((a, b) => a.improvedAt - b.improvedAt);
  return {
    generation: most('generation'),
    population: islands.flatMap(({ population }) => population),
    front: extendFront(
      [],
      islands.flatMap(({ front }) => front),
    ),
    evaluations: total('evaluations'),
    slots: total('slots'),
    precision: most('precision') === 64 ? 64 : 32,
    selectionPressure: most('selectionPressure'),
    measurements: islands.map((island) => island.measurements).reduce(combined),
    meanSize: total('meanSize') / islands.length,
    improvedAt,
    improvedTo,
    epoch,
    islands,
  };
}

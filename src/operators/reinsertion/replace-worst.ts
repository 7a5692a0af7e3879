import { bestFirst, type Reinserter } from './reinserter.js';

/** The best offspring replace as many of the worst parents, better or not, but never the `elites`. */
export const replaceWorst =
  ({ elites = 1 } = {}): Reinserter =>
  (parents, offspring, size) => {
    const entering = bestFirst(offspring).slice(0, size - Math.min(elites, parents.length, size));
    return [...bestFirst(parents).slice(0, size - entering.length), ...entering];
  };

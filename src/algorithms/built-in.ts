import type { Algorithm } from '../streams/algorithm.js';
import { addressed } from '../streams/threads/address.js';
import { type DiscoveryOptions, discovery } from './discovery.js';
import { ffx } from './ffx.js';
import { gmogp } from './gmogp.js';
import { gp, nsga2 } from './gp.js';
import { grammarGp } from './grammar-gp.js';
import { booleanGsgp, gsgp } from './gsgp.js';
import { informed } from './informed.js';
import { linearGp } from './linear-gp.js';
import type { NamedSearch } from './named-search.js';
import { osgp } from './osgp.js';
import { paretoGp } from './pareto-gp.js';
import { pge } from './pge.js';
import { templateSearch } from './template-search.js';
import { tinyGp } from './tiny-gp.js';

const plain = {
  discovery: (options?: DiscoveryOptions) => discovery(options),
  gp,
  nsga2,
  grammar: grammarGp,
  linear: linearGp,
  osgp,
  tinygp: tinyGp,
  gmogp,
  'pareto-gp': paretoGp,
  ffx,
  pge,
  gsgp,
  booleanGsgp,
  template: templateSearch,
};

/** Genomes that spell a formula are trees too, which is all that reporting needs of them. */
const unaddressed = ({ name, options, knowledge }: NamedSearch): Algorithm => {
  const algorithm = (plain[name] as (options: object) => unknown)(options) as Algorithm;
  return knowledge ? informed(algorithm, knowledge) : algorithm;
};

/** The algorithms that the package's own worker serves. Made from here, they can run on it. */
export const builtIn = addressed({ ...plain, informed: unaddressed });

export const algorithmOf = (search: NamedSearch): Algorithm =>
  search.knowledge
    ? builtIn.informed(search)
    : ((builtIn[search.name] as (options: object) => unknown)(search.options) as Algorithm);

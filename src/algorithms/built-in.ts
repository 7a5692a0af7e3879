import type { Algorithm } from '../streams/algorithm.js';
import { addressed } from '../streams/threads/address.js';
import { type DiscoveryOptions, discovery } from './discovery.js';
import { ffx } from './ffx.js';
import { gmogp } from './gmogp.js';
import { gp, nsga2 } from './gp.js';
import { grammarGp } from './grammar-gp.js';
import { booleanGsgp, gsgp } from './gsgp.js';
import { linearGp } from './linear-gp.js';
import type { NamedSearch } from './named-search.js';
import { osgp } from './osgp.js';
import { paretoGp } from './pareto-gp.js';
import { pge } from './pge.js';
import { tinyGp } from './tiny-gp.js';

/** The algorithms that the package's own worker serves. Made from here, they can run on it. */
export const builtIn = addressed({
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
});

/** Genomes that spell a formula are trees too, which is all that reporting needs of them. */
export const algorithmOf = ({ name, options }: NamedSearch): Algorithm => builtIn[name](options) as Algorithm;

import { addressed } from '../streams/threads/serve.js';
import { type DiscoveryOptions, discovery } from './discovery.js';
import { gp, nsga2 } from './gp.js';

/** The algorithms that the package's own worker serves. Made from here, they can run on it. */
export const builtIn = addressed({
  discovery: (options?: DiscoveryOptions) => discovery(options),
  gp,
  nsga2,
});

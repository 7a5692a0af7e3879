// TinyGP and GMOGP in the space of the RGP study: arithmetic, plain variables, and constants from −1 to 1.
import { builtIn, trees, uniformValues } from 'cistron';

const space = trees({ maxLength: 64, maxDepth: 64, weights: 'none', constants: uniformValues(-1, 1) });
const shareOf = (population, share) => Math.max(1, Math.round(share * population));

export const tinygp = ({ populationSize, tournamentShare, recombination }) => ({
  ...builtIn.tinygp({
    populationSize,
    recombination,
    tournamentSize: shareOf(populationSize, tournamentShare),
  }),
  space,
});

export const gmogp = ({ childShare, newShare, ...options }) => ({
  ...builtIn.gmogp({
    ...options,
    children: shareOf(options.populationSize, childShare),
    newcomers: Math.round(newShare * options.populationSize),
  }),
  space,
});

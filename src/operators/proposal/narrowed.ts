import { indexOf, kindOf, VARIABLE } from '../../encoding/node.js';
import type { Tree } from '../../encoding/tree.js';
import type { Random } from '../../random/random.js';
import type { Atom, Library } from './library.js';

const inputsIn = ({ nodes }: Tree): number[] =>
  [...nodes].filter((node) => kindOf(node) === VARIABLE).map(indexOf);

const inputsOf = ({ powers }: Atom): number[] => [...powers.keys()].flatMap(inputsIn);

/**
 * The library in which one or two inputs appear only inside functions, and no others do. An input
 * that a formula repeats many times is likely to be in a series that stands for such a function.
 */
export function narrowed(library: Library, formula: Tree, random: Random): Library {
  const uses = inputsIn(formula);
  const weights = formula.vocabulary.variables.map(
    (_, input) => 0.5 + uses.filter((one) => one === input).length ** 2,
  );
  const chosen = [random.weighted(weights)];
  if (weights.length > 1 && random.chance(0.35)) chosen.push(random.weighted(weights.with(chosen[0], 0)));
  const isChosen = (input: number) => chosen.includes(input);
  const spared = (atom: Atom) => !inputsOf(atom).some(isChosen);
  const { variables, monomials, logarithms, bare } = library;
  return {
    ...library,
    variables: variables.filter(spared),
    monomials: monomials.filter(spared),
    logarithms: logarithms.filter(spared),
    bare: bare.filter((atom) => inputsOf(atom).every(isChosen)),
  };
}

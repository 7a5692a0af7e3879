import * as cistron from 'cistron';
import { contextFor } from 'cistron/testing';
import { creators, crossovers, mutations } from '../../test/property/fixtures/every-variation.js';
import { generated } from '../tables.js';
import { tenfold } from '../tenfold.js';

export const title =
  'a thousand uses of each operator of trees, and one generation of each selector and reinserter';

const { Random, balanced, byFitness } = cistron;
const data = cistron.problem(generated(100));

const onTrees = (use) => (maxLength) => {
  const context = contextFor(cistron.trees({ maxLength, maxDepth: 12 })(data));
  const random = new Random(1);
  const forest = Array.from({ length: 1000 }, () => balanced({ minLength: maxLength / 2 })(context, random));
  return () => forest.map((tree, at) => use([tree, forest[999 - at]], context, random));
};

function members(length, random) {
  return Array.from({ length }, (_, id) => ({
    ...{ id, hash: random.split(), size: random.between(1, 50), born: 0 },
    fitness: [random.uniform(), random.uniform()],
    errors: new Float64Array(20).map(() => random.normal()),
  }));
}

const selecting = (selector) => (size) => {
  const random = new Random(1);
  const all = members(size, random);
  return () => {
    const pick = selector({ members: [...all], order: byFitness });
    return all.map(() => pick(random));
  };
};

const reinserting = (reinsert) => (size) => {
  const random = new Random(1);
  const [parents, offspring] = [members(size, random), members(size, random)];
  return () => reinsert([...parents], offspring, size, random);
};

const each = (operators, unit, size, prepare) =>
  Object.entries(operators).map(([name, operator]) => [name, [unit, size, prepare(operator)]]);
const made = (...names) =>
  Object.fromEntries(
    Object.entries(cistron).flatMap(([name, make]) => (names.includes(name) ? [[name, make()]] : [])),
  );

export const measure = (scale) =>
  tenfold(
    Object.fromEntries([
      ...each(creators, 'nodes', 50, (create) => onTrees((_, context, random) => create(context, random))),
      ...each(crossovers, 'nodes', 50, onTrees),
      ...each({ ...mutations, ...made('simplification') }, 'nodes', 50, (mutate) =>
        onTrees(([tree], context, random) => mutate(tree, context, random)),
      ),
      ...each(
        {
          tournament: cistron.tournament(5),
          ...made('uniform', 'proportional', 'rank', 'crowdedTournament', 'epsilonLexicase'),
        },
        'members',
        1000,
        selecting,
      ),
      ...each(
        made('keepBest', 'keepFront', 'generational', 'replaceWorst', 'steadyState', 'nsga2Survival'),
        'members',
        1000,
        reinserting,
      ),
    ]),
    scale,
  );

// A mutation with a subtle fault. The laws catch it, and shrink the case to a formula that shows why.
import { apply, depthOf, format, roomAt, splice, subtree } from 'cistron';
import { mutationLaws } from 'cistron/testing';
import * as fc from 'fast-check';

/** Wraps a random subtree in a function of one argument, if `fits` finds room for that. */
const wrapping =
  (fits) =>
  (tree, { space }, random) => {
    const unary = space.functions.filter(({ arity }) => arity === 1);
    if (unary.length === 0) return tree;
    const at = random.below(tree.nodes.length);
    const wrapped = apply(random.pick(unary), subtree(tree, at));
    const room = roomAt(tree, at, space.limits);
    const isShortEnough = wrapped.nodes.length <= room.maxLength;
    return isShortEnough && fits(depthOf(wrapped), room, space.limits) ? splice(tree, at, wrapped) : tree;
  };

// The faulty one forgets the levels above the subtree, so it is right at the root and in most trees.
const faulty = wrapping((depth, _room, limits) => depth <= limits.maxDepth);
const mended = wrapping((depth, room) => depth <= room.maxDepth);

const outcomeOf = (property) =>
  new Promise((resolve) =>
    fc.assert(property, {
      seed: 1,
      noDefaultPlugins: true,
      plugins: [() => ({ onAllRunsComplete: resolve })],
    }),
  );

for (const [name, mutation] of Object.entries({ faulty, mended })) {
  console.log(`The ${name} mutation`);
  for (const { law, property } of mutationLaws(mutation)) {
    const { failed, counterexample, errorInstance } = await outcomeOf(property);
    console.log(`  ${failed ? 'FAILS' : 'ok   '} ${law}`);
    if (!failed) continue;
    const [{ space, genomes }] = counterexample;
    console.log(`        for ${format(genomes[0])} with maxDepth ${space.limits.maxDepth}`);
    console.log(`        ${errorInstance.message}`);
  }
}

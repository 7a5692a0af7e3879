import * as t from 'io-ts';
import { isLeaf, isTunable } from '../../encoding/node.js';
import type { Random } from '../../random/random.js';
import { fraction, wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import {
  type Coded,
  firstAdmitted,
  type Genes,
  genesBetween,
  joinedGenes,
  splicedGenes,
} from '../coded/coded.js';
import type { Creator } from '../creation/creator.js';
import { finiteOr, randomLeaf, randomValue } from '../creation/symbols.js';
import { named } from '../named.js';
import type { Crossover } from '../stages/crossover.js';
import type { Mutation } from '../stages/mutate.js';
import {
  DESTINATION,
  instructionsIn,
  liveInstructions,
  liveRegisters,
  OPERANDS,
  OPERATION,
  type ProgramSpace,
  registerCode,
  WIDTH,
} from './programs.js';

type ProgramMutation = Mutation<Coded, ProgramSpace>;

const NOTHING = joinedGenes([]);
const segment = (genes: Genes, from: number, count: number) =>
  genesBetween(genes, from * WIDTH, (from + count) * WIDTH);

function drawOperand({ codes, numbers }: Genes, at: number, space: ProgramSpace, random: Random): void {
  codes[at] = random.chance(0.5) ? registerCode(random.below(space.registers)) : randomLeaf(space, random);
  numbers[at] = isLeaf(codes[at]) ? randomValue(space, codes[at], random) : 0;
}

/** The program with a new instruction at a place, which writes a register that is live there, if any is. */
function withInstruction(genes: Genes, place: number, space: ProgramSpace, random: Random): Genes {
  const live = liveRegisters(genes, space)[place] || 1;
  const instruction = { codes: new Int32Array(WIDTH), numbers: new Float64Array(WIDTH) };
  const destination = random.pick(
    [...Array(space.registers).keys()].filter((register) => live & (1 << register)),
  );
  instruction.codes.set([random.below(space.functions.length), destination]);
  drawOperand(instruction, OPERANDS, space, random);
  drawOperand(instruction, OPERANDS + 1, space, random);
  // One that reads what it overwrites keeps the earlier instructions alive.
  if (place > 0) instruction.codes[OPERANDS] = registerCode(destination);
  return splicedGenes(genes, place * WIDTH, place * WIDTH, instruction);
}

/** A program of up to `instructions` live ones, 10 by default, built from its end. */
export function randomProgram(
  options: { readonly instructions?: number } = {},
): Creator<Coded, ProgramSpace> {
  const { instructions = 10 } = decode(
    t.partial({ instructions: wholeNumber(1, 1000) }),
    options,
    'the options of `randomProgram`',
  );
  return named('randomProgram', ({ space }, random) => {
    const program = firstAdmitted(space, (failures) => {
      let genes = NOTHING;
      for (let left = random.between(1, Math.max(1, instructions >> failures)); left > 0; left--) {
        if (!liveRegisters(genes, space)[0]) break;
        genes = withInstruction(genes, 0, space, random);
      }
      return genes;
    });
    return program ?? (space.express(NOTHING) as Coded);
  });
}

/** Replaces a run of the root parent's instructions with one of the donor's, each at most `maxSegment` long; 10 by default. */
export function segmentCrossover(
  options: { readonly maxSegment?: number } = {},
): Crossover<Coded, ProgramSpace> {
  const { maxSegment = 10 } = decode(
    t.partial({ maxSegment: wholeNumber(1) }),
    options,
    'the options of `segmentCrossover`',
  );
  function randomRun(genes: Genes, random: Random): [from: number, count: number] {
    const from = random.below(instructionsIn(genes));
    return [from, Math.min(random.between(1, maxSegment), instructionsIn(genes) - from)];
  }
  return named('segmentCrossover', ([root, donor], { space }, random) => {
    const child = firstAdmitted(space, () => {
      const [from, count] = randomRun(root, random);
      return splicedGenes(
        root,
        from * WIDTH,
        (from + count) * WIDTH,
        segment(donor, ...randomRun(donor, random)),
      );
    });
    return child ?? root;
  });
}

/** Inserts a live instruction, with the chance `insertion`, 0.67 by default, or else deletes one. */
export function macroMutation(options: { readonly insertion?: number } = {}): ProgramMutation {
  const { insertion = 0.67 } = decode(
    t.partial({ insertion: fraction }),
    options,
    'the options of `macroMutation`',
  );
  return named('macroMutation', (program, { space }, random) => {
    const live = liveInstructions(program, space);
    const child = firstAdmitted(space, () => {
      if (live.length === 0 || random.chance(insertion))
        return withInstruction(program, random.between(0, instructionsIn(program)), space, random);
      const at = random.pick(live) * WIDTH;
      return splicedGenes(program, at, at + WIDTH, NOTHING);
    });
    return child ?? program;
  });
}

/** Changes a live instruction's function, its register or an operand, or moves one of its numbers. */
export const microMutation = (): ProgramMutation =>
  named('microMutation', (program, { space }, random) => {
    const live = liveInstructions(program, space);
    const child = firstAdmitted(space, () => {
      if (live.length === 0) return undefined;
      const genes = joinedGenes([program]);
      const { codes, numbers } = genes;
      const start = random.pick(live) * WIDTH;
      const operand = start + OPERANDS + random.below(space.functions[codes[start]].arity);
      const part = random.below(WIDTH + 2);
      if (part === OPERATION) codes[start] = random.below(space.functions.length);
      else if (part === DESTINATION) codes[start + DESTINATION] = random.below(space.registers);
      else if (part === OPERANDS || !isLeaf(codes[operand]) || !isTunable(codes[operand]))
        drawOperand(genes, operand, space, random);
      else numbers[operand] = finiteOr(numbers[operand], numbers[operand] * (1 + random.normal() / 2));
      return genes;
    });
    return child ?? program;
  });

/** Removes the instructions that the result does not depend on. The formula stays the same. */
export const deadCodeRemoval = (): ProgramMutation =>
  named(
    'deadCodeRemoval',
    (program, { space }) =>
      space.express(
        joinedGenes(liveInstructions(program, space).map((index) => segment(program, index, 1))),
      ) as Coded,
  );

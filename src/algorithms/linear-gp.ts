import * as t from 'io-ts';
import { pipe } from 'rxjs';
import type { Coded } from '../operators/coded/coded.js';
import { type ProgramSpace, programs } from '../operators/linear/programs.js';
import {
  deadCodeRemoval,
  macroMutation,
  microMutation,
  randomProgram,
  segmentCrossover,
} from '../operators/linear/variation.js';
import { oneOf } from '../operators/mutation/one-of.js';
import { normalisedLoss } from '../operators/objectives/tree-errors.js';
import { generational } from '../operators/reinsertion/generational.js';
import { tournament } from '../operators/selection/tournament.js';
import { crossover } from '../operators/stages/crossover.js';
import { evaluate } from '../operators/stages/evaluate.js';
import { mutate } from '../operators/stages/mutate.js';
import { select } from '../operators/stages/select.js';
import type { Algorithm } from '../streams/algorithm.js';
import { decode } from '../validation/decode.js';
import { searchFields, treeOptions } from './search-options.js';

const linearOptions = t.partial({ ...searchFields, registers: t.number });

/** Linear GP (Brameier and Banzhaf 2007): register programs, varied mostly where they are live. */
export function linearGp(options: t.TypeOf<typeof linearOptions> = {}): Algorithm<Coded, ProgramSpace> {
  const { registers, populationSize = 500 } = decode(linearOptions, options, 'the options');
  return {
    space: programs({ ...treeOptions(options), registers }),
    populationSize,
    create: randomProgram(),
    recipe: pipe(
      select({ root: tournament(5), donor: tournament(2) }),
      crossover(segmentCrossover(), { probability: 0.2 }),
      mutate(oneOf([macroMutation(), 4], [microMutation(), 6], [deadCodeRemoval(), 0.2]), {
        onlyCopies: true,
      }),
      evaluate<Coded, ProgramSpace, unknown>(normalisedLoss()),
    ),
    reinsert: generational({ elites: 1 }),
  };
}

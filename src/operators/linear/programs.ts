import * as t from 'io-ts';
import type { Problem } from '../../data/problem.js';
import { constantNode, functionNode, isLeaf } from '../../encoding/node.js';
import { allocateTree } from '../../encoding/tree.js';
import { wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { InputError } from '../../validation/input-error.js';
import { type CodedSpace, coded, codedSpace, type Genes } from '../coded/coded.js';
import { type TreeOptions, trees } from '../tree-space.js';

/**
 * An instruction is four genes: the index of its function, the register that it writes, and two operands. An
 * operand is a leaf's node, with its number beside it, or else a register. Registers start at 1, and the result is in the first.
 */
export const WIDTH = 4;
export const [OPERATION, DESTINATION, OPERANDS] = [0, 1, 2];

// A leaf's node has one of its two lowest bits set, and a register neither.
export const registerCode = (register: number): number => register << 2;
const registerIn = (code: number): number => code >> 2;

export interface ProgramSpace extends CodedSpace {
  readonly registers: number;
  readonly maxInstructions: number;
}

export interface ProgramOptions extends TreeOptions {
  /** 4 by default. */
  readonly registers?: number;
  /** Dead ones included; 100 by default. */
  readonly maxInstructions?: number;
}

const programOptions = t.partial({ registers: wholeNumber(1, 30), maxInstructions: wholeNumber(1, 10_000) });

export const instructionsIn = ({ codes }: Genes): number => codes.length / WIDTH;

/** For each place between instructions, the registers that can still reach the result, as bits. */
export function liveRegisters({ codes }: Genes, { functions }: Pick<ProgramSpace, 'functions'>): Int32Array {
  const live = new Int32Array(codes.length / WIDTH + 1);
  live[live.length - 1] = 1;
  for (let index = live.length - 2, at = codes.length - WIDTH; index >= 0; index--, at -= WIDTH) {
    const written = 1 << codes[at + DESTINATION];
    live[index] = live[index + 1] & ~written;
    if (!(live[index + 1] & written)) continue;
    for (const operand of codes.subarray(at + OPERANDS, at + OPERANDS + functions[codes[at]].arity))
      if (!isLeaf(operand)) live[index] |= 1 << registerIn(operand);
  }
  return live;
}

/** The indexes of the instructions that the result depends on. */
export function liveInstructions(genes: Genes, space: Pick<ProgramSpace, 'functions'>): number[] {
  const live = liveRegisters(genes, space);
  return [...live.keys()].filter(
    (index) => live[index + 1] & (1 << genes.codes[index * WIDTH + DESTINATION]),
  );
}

/** A register's value: the instruction that wrote it, what that read, and the size of its formula. */
interface Value {
  readonly node: number;
  readonly number: number;
  readonly args: readonly Value[];
  readonly length: number;
  readonly depth: number;
}

const leafValue = (node: number, number: number): Value => ({ node, number, args: [], length: 1, depth: 1 });
const ONE = leafValue(constantNode(false), 1);

/**
 * The space of register programs (Brameier and Banzhaf 2007). The limits bound the formula of the live instructions.
 *
 * @example programs({ functions: ['add', 'mul', 'sin'], registers: 4, maxLength: 100 })
 */
export function programs({
  registers = 4,
  maxInstructions = 100,
  ...options
}: ProgramOptions = {}): (problem: Problem) => ProgramSpace {
  decode(programOptions, { registers, maxInstructions }, 'the options of `programs`');
  const treesOf = trees({ maxLength: 100, maxDepth: 50, ...options });
  return (problem) => {
    const space = treesOf(problem);
    const { functions, vocabulary, limits } = space;
    if (functions.length === 0 || functions.some(({ arity }) => arity > 2))
      throw new InputError('A linear program needs functions, each of one or two arguments.');
    const indexes = functions.map((primitive) => vocabulary.functions.indexOf(primitive));

    function resultOf({ codes, numbers }: Genes): Value {
      const held = Array<Value>(registers).fill(ONE);
      const read = (at: number) =>
        isLeaf(codes[at]) ? leafValue(codes[at], numbers[at]) : held[registerIn(codes[at])];
      for (let at = 0; at < codes.length; at += WIDTH) {
        const first = read(at + OPERANDS);
        const second = functions[codes[at]].arity > 1 ? read(at + OPERANDS + 1) : undefined;
        const length = 1 + first.length + (second?.length ?? 0);
        held[codes[at + DESTINATION]] = {
          node: functionNode(indexes[codes[at]], length),
          number: 0,
          args: second ? [first, second] : [first],
          length,
          depth: 1 + Math.max(first.depth, second?.depth ?? 0),
        };
      }
      return held[0];
    }

    function express(genes: Genes) {
      if (instructionsIn(genes) > maxInstructions) return undefined;
      const result = resultOf(genes);
      if (result.length > limits.maxLength || result.depth > limits.maxDepth) return undefined;
      const tree = allocateTree(vocabulary, result.length);
      let end = 0;
      function write({ node, number, args }: Value): void {
        for (const arg of args) write(arg);
        tree.nodes[end] = node;
        tree.values[end++] = number;
      }
      write(result);
      return coded(tree, genes);
    }

    return { ...codedSpace(space, express), registers, maxInstructions };
  };
}

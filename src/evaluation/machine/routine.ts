import { FLOATS, type Precision } from '../../math/float.js';
import { argumentList, type Term } from '../../math/term.js';
import {
  assemble,
  type Code,
  control,
  i32,
  lanesOf,
  local,
  ROUTINE,
  VECTOR_BYTES,
  v128,
} from '../wasm/binary.js';
import { Vectoriser } from '../wasm/vectoriser.js';
import { CELL_BYTES, MODES, type Mode, RESULT_OFFSET, WEIGHT_OFFSET, WHOLE_COLUMN } from './instruction.js';

/** A loop over rows that a machine can run. Each variant is compiled when it is first needed. */
export interface Routine {
  /** Machines look routines up by number, which is quicker than by identity. */
  readonly id: number;
  readonly kind: 'map' | 'sum';
  readonly arity: number;
  readonly terms: readonly Term[];
  readonly variants: Map<string, Variant>;
}

export interface Variant {
  /** Not typed as a `WebAssembly.Module`, which Node's own declarations lack. */
  readonly module: object;
  readonly hosts: readonly ((...args: number[]) => number)[];
}

let routinesMade = 0;

function routine(kind: Routine['kind'], arity: number, terms: readonly Term[]): Routine {
  return { id: routinesMade++, kind, arity, terms, variants: new Map() };
}

/** Writes a term of its operands to each row of the result. */
export const mapping = (arity: number, term: (...operands: Term[]) => Term): Routine =>
  routine('map', arity, [term(...argumentList(arity))]);

/** Adds each term, summed over the rows, to a pair of doubles at the result. */
export const summing = (arity: number, terms: (...operands: Term[]) => Term[]): Routine =>
  routine('sum', arity, terms(...argumentList(arity)));

/** `modes` has a digit in base 3 for each operand, the first operand's highest. */
export function variantOf(routine: Routine, modes: number, precision: Precision): Variant {
  const key = `${precision} ${modes}`;
  const digits = [...modes.toString(MODES.length).padStart(routine.arity, '0')];
  const variant =
    routine.variants.get(key) ??
    compile(
      routine,
      digits.map((digit) => MODES[Number(digit)]),
      precision,
    );
  routine.variants.set(key, variant);
  return variant;
}

const [INSTRUCTION, FIRST_ROW, BYTES] = [0, 1, 2].map(local.get);
/** A loop of so few steps would spend most of its time on counting, unless it is unrolled. */
const SHORT_LOOP = 8;

function compile({ kind, terms }: Routine, modes: readonly Mode[], precision: Precision): Variant {
  const vectoriser = new Vectoriser(FLOATS[precision], ROUTINE.parameters.length);
  const { lanes, preamble } = vectoriser;
  const pointers: number[] = [];

  function pointerTo(cellOffset: number): Code {
    const place = vectoriser.keep(preamble, i32.load(INSTRUCTION, cellOffset), 'i32');
    const scroll = i32.mul(i32.and(place, i32.const(WHOLE_COLUMN)), FIRST_ROW);
    const pointer = vectoriser.declare('i32');
    preamble.push(local.set(pointer, i32.add(i32.and(place, i32.const(~WHOLE_COLUMN)), scroll)));
    pointers.push(pointer);
    return local.get(pointer);
  }

  const readers = modes.map((mode, index): ((offset: number) => Code) => {
    const cell = (index + 1) * CELL_BYTES;
    const weight =
      mode === 'plain' ? [] : vectoriser.keep(preamble, lanes.loadDouble(INSTRUCTION, cell + WEIGHT_OFFSET));
    if (mode === 'constant') return () => weight;
    const pointer = pointerTo(cell);
    return (offset) =>
      mode === 'plain' ? v128.load(pointer, offset) : lanes.mul(v128.load(pointer, offset), weight);
  });
  const result = kind === 'map' ? pointerTo(RESULT_OFFSET) : i32.load(INSTRUCTION, RESULT_OFFSET);
  const totals = kind === 'sum' ? terms.map(() => vectoriser.declare('v128')) : [];

  const loop: Code[] = [];
  let stride = 0;
  function addVector(): void {
    const operands = readers.map((read) => read(stride));
    const values = vectoriser.lower(terms, operands, loop);
    if (kind === 'map') loop.push(v128.store(result, values[0], stride));
    else
      loop.push(totals.map((total, index) => local.set(total, lanes.add(local.get(total), values[index]))));
    stride += VECTOR_BYTES;
  }
  addVector();
  const vectors = kind === 'map' && loop.length <= SHORT_LOOP ? 8 : 1;
  for (let count = 1; count < vectors; count++) addVector();

  const leader = local.get(pointers[0]);
  const end = vectoriser.keep(preamble, i32.add(leader, BYTES), 'i32');
  loop.push(pointers.map((pointer) => local.set(pointer, i32.add(local.get(pointer), i32.const(stride)))));
  const doubles = lanesOf(64);
  const flush = totals.map((total, index) => {
    const offset = index * VECTOR_BYTES;
    return v128.store(
      result,
      doubles.add(v128.load(result, offset), lanes.asDoubles(local.get(total))),
      offset,
    );
  });
  const next = i32.add(INSTRUCTION, i32.const((modes.length + 1) * CELL_BYTES));
  const { locals, hosts } = vectoriser;
  const body = [preamble, control.doWhile(loop, i32.below(leader, end)), flush, next];
  return {
    module: assemble({ signature: ROUTINE, locals, body, hosts: hosts.map(({ args }) => args.length) }),
    hosts: hosts.map(({ apply }) => apply),
  };
}

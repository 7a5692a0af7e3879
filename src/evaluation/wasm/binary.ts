// The part of WebAssembly's binary format that the kernels use. No other file knows a byte value.
import type { Precision } from '../../math/float.js';

/** Instructions in the order that they run. Each builder puts its operands before its opcode. */
export type Code = number | readonly Code[];

const TYPES = { i32: 0x7f, f64: 0x7c, v128: 0x7b } as const;
export type ValueType = keyof typeof TYPES;
export const VECTOR_BYTES = 16;
export const PAGE_BYTES = 65536;

function unsigned(value: number): Code {
  return value < 0x80 ? value : [(value & 0x7f) | 0x80, unsigned(value >>> 7)];
}

function signed(value: number): Code {
  return value >= -0x40 && value < 0x40 ? value & 0x7f : [(value & 0x7f) | 0x80, signed(value >> 7)];
}

const plain =
  (opcode: Code) =>
  (...operands: Code[]): Code => [operands, opcode];
const simd = (opcode: number): Code => [0xfd, unsigned(opcode)];
const vector = (opcode: number) => plain(simd(opcode));
const load =
  (opcode: Code) =>
  (address: Code, offset = 0): Code => [address, opcode, 0, unsigned(offset)];

export const local = {
  get: (index: number): Code => [0x20, unsigned(index)],
  set: (index: number, value: Code): Code => [value, 0x21, unsigned(index)],
};

export const control = {
  /** Runs the body once, and again for as long as the condition holds. */
  doWhile: (body: Code, condition: Code): Code => [0x03, 0x40, body, condition, 0x0d, 0, 0x0b],
  unless: (condition: Code, body: Code): Code => [condition, 0x45, 0x04, 0x40, body, 0x0b],
  callHost: (index: number, args: Code): Code => [args, 0x10, unsigned(index)],
  /** Calls an entry of the table that has the type `ROUTINE`. */
  callRoutine: (entry: Code, args: Code): Code => [args, entry, 0x11, 0, 0],
};

export const i32 = {
  const: (value: number): Code => [0x41, signed(value)],
  load: load(0x28),
  add: plain(0x6a),
  mul: plain(0x6c),
  and: plain(0x71),
  below: plain(0x49),
};

export const v128 = {
  load: load(simd(0x00)),
  store: (address: Code, value: Code, offset = 0): Code => [address, value, simd(0x0b), 0, unsigned(offset)],
  and: vector(0x4e),
  orNot: (a: Code, b: Code): Code => [a, b, simd(0x4d), simd(0x50)],
  or: vector(0x50),
  xor: vector(0x51),
  /** Takes its bits from the first operand where the third has ones, and else from the second. */
  select: vector(0x52),
};

const littleEndian = (write: (view: DataView) => void, bytes: number): number[] => {
  const view = new DataView(new ArrayBuffer(bytes));
  write(view);
  return [...new Uint8Array(view.buffer)];
};

/** The vector instructions for one width of float, and for integers of the same width. */
export function lanesOf(bits: Precision) {
  const single = bits === 32;
  const count = (8 * VECTOR_BYTES) / bits;
  const either = (f32x4: number, f64x2: number) => vector(single ? f32x4 : f64x2);
  const narrowed = (double: Code): Code => (single ? [double, 0xb6] : double);
  const repeated = (lane: number[]): Code => [simd(0x0c), Array(count).fill(lane)];
  const upperHalf = [8, 9, 10, 11, 12, 13, 14, 15];
  const promote = vector(0x5f);
  return {
    count,
    const: (value: number): Code =>
      repeated(littleEndian((view) => view[single ? 'setFloat32' : 'setFloat64'](0, value, true), bits / 8)),
    integer: (value: bigint): Code =>
      repeated(littleEndian((view) => view.setBigUint64(0, value, true), 8).slice(0, bits / 8)),
    /** Fills every lane with a double from memory. */
    loadDouble: (address: Code, offset: number): Code =>
      either(0x13, 0x14)(narrowed(load(0x2b)(address, offset))),
    laneAsDouble: (value: Code, lane: number): Code => [
      value,
      simd(single ? 0x1f : 0x21),
      lane,
      single ? 0xbb : [],
    ],
    withLane: (value: Code, lane: number, double: Code): Code => [
      value,
      narrowed(double),
      simd(single ? 0x20 : 0x22),
      lane,
    ],
    /** Two doubles that add up to the sum of the lanes. */
    asDoubles: (value: Code): Code =>
      single
        ? vector(0xf0)(promote(value), promote([value, value, simd(0x0d), upperHalf, upperHalf]))
        : value,
    equal: either(0x41, 0x47),
    less: either(0x43, 0x49),
    ceil: either(0x67, 0x74),
    floor: either(0x68, 0x75),
    nearest: either(0x6a, 0x94),
    abs: either(0xe0, 0xec),
    neg: either(0xe1, 0xed),
    sqrt: either(0xe3, 0xef),
    add: either(0xe4, 0xf0),
    sub: either(0xe5, 0xf1),
    mul: either(0xe6, 0xf2),
    div: either(0xe7, 0xf3),
    min: either(0xe8, 0xf4),
    max: either(0xe9, 0xf5),
    atMost: either(0xea, 0xf6),
    atLeast: either(0xeb, 0xf7),
    allTrue: either(0xa3, 0xc3),
    shiftLeft: either(0xab, 0xcb),
    shiftRight: either(0xad, 0xcd),
    addIntegers: either(0xae, 0xce),
  };
}

export type Lanes = ReturnType<typeof lanesOf>;

export interface Signature {
  readonly parameters: readonly ValueType[];
  readonly result: ValueType;
}

/** (instruction, byte offset of the first row, bytes of rows) to the next instruction. */
export const ROUTINE: Signature = { parameters: ['i32', 'i32', 'i32'], result: 'i32' };

export interface FunctionModule {
  readonly signature: Signature;
  readonly locals: readonly ValueType[];
  readonly body: Code;
  /** The arity of each imported function of doubles. They are named "0", "1" and so on. */
  readonly hosts?: readonly number[];
  readonly usesTable?: boolean;
}

function flattened(code: Code, bytes: number[] = []): number[] {
  if (typeof code === 'number') bytes.push(code);
  else for (const part of code) flattened(part, bytes);
  return bytes;
}

const list = (items: readonly Code[]): Code => [unsigned(items.length), items];
const sized = (code: Code): Code => list(flattened(code));
const section = (id: number, items: readonly Code[]): Code => [id, sized(list(items))];
const name = (text: string): Code => list([...text].map((letter) => letter.charCodeAt(0)));
const imported = (field: string, kind: Code): Code => [name('machine'), name(field), kind];
const functionType = ({ parameters, result }: Signature): Code => [
  0x60,
  list(parameters.map((type) => TYPES[type])),
  list([TYPES[result]]),
];

/** A module that exports one function as `run`, and imports `memory` and the rest from `machine`. */
export function assemble({
  signature,
  locals,
  body,
  hosts = [],
  usesTable,
}: FunctionModule): WebAssembly.Module {
  const hostTypes = hosts.map(
    (arity): Signature => ({ parameters: Array(arity).fill('f64'), result: 'f64' }),
  );
  const bytes = flattened([
    [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    section(1, [ROUTINE, signature, ...hostTypes].map(functionType)),
    section(2, [
      imported('memory', [0x02, 0, 0]),
      ...(usesTable ? [imported('table', [0x01, 0x70, 0, 0])] : []),
      ...hosts.map((_, index) => imported(String(index), [0x00, unsigned(2 + index)])),
    ]),
    section(3, [1]),
    section(7, [[name('run'), 0x00, unsigned(hosts.length)]]),
    section(10, [sized([list(locals.map((type) => [1, TYPES[type]])), body, 0x0b])]),
  ]);
  return new WebAssembly.Module(new Uint8Array(bytes));
}

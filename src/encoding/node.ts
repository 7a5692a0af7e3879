/**
 * A node is one 32-bit word. From the lowest bit: its kind (2 bits), whether its value may be
 * changed (1), the index of its function or variable (15), and the length of its subtree (14).
 */
export type Node = number;

export const FUNCTION = 0;
export const CONSTANT = 1;
export const VARIABLE = 2;
export type NodeKind = typeof FUNCTION | typeof CONSTANT | typeof VARIABLE;

const TUNABLE = 4;
const INDEX_SHIFT = 3;
const SPAN_SHIFT = 18;
const ONE_NODE = 1 << SPAN_SHIFT;

export const MAX_INDEX = 2 ** 15 - 1;
export const MAX_SPAN = 2 ** 14 - 1;

export const kindOf = (node: Node): NodeKind => (node & 3) as NodeKind;
export const isLeaf = (node: Node): boolean => (node & 3) !== FUNCTION;
/** Whether mutation and tuning may change this constant, or this variable's weight. */
export const isTunable = (node: Node): boolean => (node & TUNABLE) !== 0;
/** The node's place among its vocabulary's functions or variables. */
export const indexOf = (node: Node): number => (node >>> INDEX_SHIFT) & MAX_INDEX;
/** The number of nodes in the subtree that ends with this one. */
export const spanOf = (node: Node): number => node >>> SPAN_SHIFT;

export const functionNode = (index: number, span: number): Node =>
  (span << SPAN_SHIFT) | (index << INDEX_SHIFT);
export const constantNode = (tunable: boolean): Node => ONE_NODE | (tunable ? TUNABLE : 0) | CONSTANT;
export const variableNode = (index: number, tunable: boolean): Node =>
  ONE_NODE | (index << INDEX_SHIFT) | (tunable ? TUNABLE : 0) | VARIABLE;

export const tunableNode = (leaf: Node): Node => leaf | TUNABLE;
export const fixedNode = (leaf: Node): Node => leaf & ~TUNABLE;

export const lengthened = (node: Node, by: number): Node => (node + (by << SPAN_SHIFT)) | 0;

import { type Float, twoToThe } from '../../math/float.js';
import type { HostCall, Operation, Term } from '../../math/term.js';
import { type Code, control, i32, type Lanes, lanesOf, local, type ValueType, v128 } from './binary.js';

/** The statements written so far, and the local that holds each term that they compute. */
interface Scope {
  readonly statements: Code[];
  readonly known: Map<Term, Code>;
  readonly args: readonly Code[];
}

/** Turns terms into the SIMD instructions of one WebAssembly function. */
export class Vectoriser {
  readonly lanes: Lanes;
  readonly locals: ValueType[] = [];
  /** Runs once, before any loop. Constants are slow to make, so they are made here. */
  readonly preamble: Code[] = [];
  readonly hosts: HostCall[] = [];
  readonly #constants = new Map<string, Code>();

  constructor(
    readonly float: Float,
    readonly parameters: number,
  ) {
    this.lanes = lanesOf(float.bits);
  }

  declare(type: ValueType): number {
    return this.parameters + this.locals.push(type) - 1;
  }

  /** Appends a statement that keeps the value in a new local, and gives the code that reads it. */
  keep(statements: Code[], value: Code, type: ValueType = 'v128'): Code {
    const index = this.declare(type);
    statements.push(local.set(index, value));
    return local.get(index);
  }

  /** Appends the statements that compute the terms, and gives the code that reads each. */
  lower(terms: readonly Term[], args: readonly Code[], statements: Code[]): Code[] {
    const scope = { statements, args, known: new Map() };
    return terms.map((term) => this.#value(term, scope));
  }

  #constant(value: number | bigint): Code {
    const key = `${typeof value} ${Object.is(value, -0) ? '-0' : value}`;
    const made =
      this.#constants.get(key) ??
      this.keep(
        this.preamble,
        typeof value === 'bigint' ? this.lanes.integer(value) : this.lanes.const(value),
      );
    this.#constants.set(key, made);
    return made;
  }

  #value(term: Term, scope: Scope): Code {
    if (typeof term === 'number') return this.#constant(term);
    let value = scope.known.get(term);
    if (value !== undefined) return value;
    // An argument is loaded when it is first needed, which leaves more registers free until then.
    if (term.op === 'argument') value = this.keep(scope.statements, scope.args[term.index]);
    else if (term.op === 'call') value = this.#value(term.definition(this.float, ...term.args), scope);
    else if (term.op === 'usually') value = this.#usually(term, scope);
    else {
      const args = term.args.map((arg) => this.#value(arg, scope));
      value = this.keep(
        scope.statements,
        term.op === 'host' ? this.#host(term, args) : this.#operation(term, args),
      );
    }
    scope.known.set(term, value);
    return value;
  }

  #usually({ args: [condition, then, otherwise] }: Operation, scope: Scope): Code {
    const result = this.declare('v128');
    const mask = this.#value(condition, scope);
    const usual = this.#value(then, scope);
    const detour = { ...scope, statements: [], known: new Map(scope.known) };
    const mixed = v128.select(usual, this.#value(otherwise, detour), mask);
    scope.statements.push(
      local.set(result, usual),
      control.unless(this.lanes.allTrue(mask), [detour.statements, local.set(result, mixed)]),
    );
    return local.get(result);
  }

  #host(term: HostCall, args: Code[]): Code {
    const index = this.hosts.push(term) - 1;
    let result = args[0];
    for (let lane = 0; lane < this.lanes.count; lane++) {
      const doubles = args.map((arg) => this.lanes.laneAsDouble(arg, lane));
      result = this.lanes.withLane(result, lane, control.callHost(index, doubles));
    }
    return result;
  }

  #operation({ op, args: terms }: Operation, [a, b, c]: Code[]): Code {
    const { lanes } = this;
    const { bits, fractionBits, maxExponent } = this.float;
    // Added to a small whole number, this leaves that number in the lowest bits of the sum.
    const toLowBits = 1.5 * twoToThe(fractionBits);
    const fractionShift = i32.const(fractionBits);
    switch (op) {
      case 'both':
        return v128.and(a, b);
      case 'where':
      case 'usually':
        // All ones is a NaN, and no ones is 0.
        if (Number.isNaN(terms[2])) return v128.orNot(b, a);
        return Object.is(terms[2], 0) ? v128.and(b, a) : v128.select(b, c, a);
      case 'withSignOf':
        return v128.xor(a, v128.and(b, this.#constant(-0)));
      case 'negatedIfOdd':
        return v128.xor(a, lanes.shiftLeft(lanes.add(b, this.#constant(toLowBits)), i32.const(bits - 1)));
      case 'powerOfTwo':
        return lanes.shiftLeft(lanes.add(a, this.#constant(toLowBits + maxExponent)), fractionShift);
      case 'exponent': {
        const biased = lanes.shiftRight(this.#carriedAtRootTwo(a), fractionShift);
        return lanes.sub(v128.or(biased, this.#constant(toLowBits)), this.#constant(toLowBits + maxExponent));
      }
      case 'significand': {
        const fraction = v128.and(
          this.#carriedAtRootTwo(a),
          this.#constant((1n << BigInt(fractionBits)) - 1n),
        );
        return lanes.addIntegers(fraction, this.#constant(Math.SQRT1_2));
      }
      default:
        return b === undefined ? lanes[op](a) : lanes[op](a, b);
    }
  }

  /** Adds the distance in bits from √½ to 1, so that the exponent field steps up at √2, not at 2. */
  #carriedAtRootTwo(x: Code): Code {
    const distance = Math.round((2 - Math.SQRT2) * twoToThe(this.float.fractionBits));
    return this.lanes.addIntegers(x, this.#constant(BigInt(distance)));
  }
}

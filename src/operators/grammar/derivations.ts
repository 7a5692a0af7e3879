import type { Problem } from '../../data/problem.js';
import { formatName } from '../../encoding/format.js';
import {
  constantNode,
  fixedNode,
  indexOf,
  isLeaf,
  kindOf,
  VARIABLE,
  variableNode,
} from '../../encoding/node.js';
import { parse } from '../../encoding/parse.js';
import { primitives } from '../../encoding/primitives.js';
import { isWithin } from '../../encoding/subtrees.js';
import { edited, type Tree } from '../../encoding/tree.js';
import { vocabulary } from '../../encoding/vocabulary.js';
import { text } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { InputError, shown } from '../../validation/input-error.js';
import { type Coded, type CodedSpace, coded, codedSpace, type Genes } from '../coded/coded.js';
import { randomValue } from '../creation/symbols.js';
import { type TreeOptions, type TreeSpace, trees } from '../tree-space.js';
import { grammarError, type Production, readBnf } from './bnf.js';
import { type Rule, Rules } from './rules.js';

/** The derivations of a grammar whose sentences are formulas. */
export interface GrammarSpace extends CodedSpace {
  readonly rules: Rules;
  /** The most rules in a derivation. */
  readonly maxRules: number;
  /** The genome with the numbers of its tuned formula. */
  absorb(genome: Coded, tuned: Tree): Coded;
}

/** Rules that only rename a symbol add nothing to the formula, so its limits alone would not bound a derivation. */
const RULES = { perNode: 8, most: 2000 };

// A sentence holds these names where a number is to be tuned, which tells it from a number in the grammar's text.
const CONSTANT_MARK = '\0';
const weightMark = (index: number) => `\0${index}`;

/** The rules of `<constant>`, `<variable>` and `<weighted>`. */
export function leafRules(space: TreeSpace): Rule[] {
  const leaf = (head: string, name: string, node?: number): Rule => ({
    head,
    pieces: [formatName(name, space.vocabulary)],
    symbols: [],
    line: 0,
    draw: node === undefined ? undefined : (random) => randomValue(space, node, random),
  });
  return [
    leaf('constant', CONSTANT_MARK, constantNode(true)),
    ...space.vocabulary.variables.flatMap((name, index) => [
      leaf('variable', name),
      leaf('weighted', weightMark(index), variableNode(index, true)),
    ]),
  ];
}

export function grammarSpace(space: TreeSpace, rules: Rules): GrammarSpace {
  const { variables, functions } = space.vocabulary;
  const marked = vocabulary(
    [...variables, ...variables.map((_, at) => weightMark(at)), CONSTANT_MARK],
    functions,
  );
  const maxRules = Math.min(RULES.perNode * space.limits.maxLength, RULES.most) + rules.shortest(rules.start);
  const numbered = ({ codes }: Genes) => codes.keys().filter((at) => rules.all[codes[at]].draw);

  const called = new Set(space.functions);
  for (const [rule, sentence] of rules.examples()) {
    try {
      for (const node of parse(sentence, marked).nodes)
        if (!isLeaf(node)) called.add(functions[indexOf(node)]);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const readable = sentence.replace(/`\0(\d*)`/g, (_, index) => (index ? variables[index] : '1'));
      const cause = error.message.replace(/ at character \d+ of the formula/, '');
      throw grammarError(rule.line, `a rule leads to ${shown(readable)}, which is no formula. ${cause}`);
    }
  }

  function express(genes: Genes): Coded | undefined {
    if (genes.codes.length > maxRules) return undefined;
    const sentence = parse(rules.sentence(genes.codes), marked);
    if (!isWithin(sentence, space.limits)) return undefined;
    const places = numbered(genes);
    const tree = edited({ ...sentence, vocabulary: space.vocabulary }, (nodes, values) => {
      for (const [at, node] of nodes.entries()) {
        const mark = kindOf(node) === VARIABLE ? indexOf(node) - variables.length : -1;
        if (mark < 0) nodes[at] = fixedNode(node);
        else {
          nodes[at] = mark < variables.length ? variableNode(mark, true) : constantNode(true);
          values[at] *= genes.numbers[places.next().value as number];
        }
      }
    });
    return coded(tree, genes);
  }

  function absorb(genome: Coded, tuned: Tree): Coded {
    const numbers = genome.numbers.slice();
    const places = numbered(genome);
    for (const [at, node] of genome.nodes.entries()) {
      if (node === fixedNode(node)) continue;
      // The sentence may have put a sign or a factor before the number.
      const place = places.next().value as number;
      const factor = genome.values[at] / numbers[place];
      numbers[place] = tuned.values[at] / (Number.isFinite(factor) ? factor || 1 : 1);
    }
    return coded(tuned, { codes: genome.codes, numbers });
  }

  return { ...codedSpace({ ...space, functions: [...called] }, express), rules, maxRules, absorb };
}

/** Sums of terms, each a product of weighted inputs and of the functions applied to smaller sums. */
function regressionGrammar({ functions }: TreeSpace): string {
  const { add, sub, mul, div } = primitives;
  const calls = functions
    .filter((primitive) => ![add, sub, mul, div].includes(primitive))
    .map(({ name, arity }) => `${name}(${Array(arity).fill('<sum>').join(', ')})`);
  const rule = (head: string, ...options: (string | false)[]) =>
    `<${head}> ::= ${options.filter(Boolean).join(' | ')}`;
  const has = (primitive: typeof add) => functions.includes(primitive);
  return [
    rule(
      'sum',
      '<term>',
      has(add) && '<sum> + <sum>',
      has(add) && '<sum> + <constant>',
      has(sub) && '<sum> - <term>',
    ),
    rule('term', '<weighted>', '<factor>', has(mul) && '<term> * <factor>', has(div) && '<term> / <factor>'),
    rule(
      'factor',
      '<weighted>',
      '<weighted>',
      '(<sum>)',
      calls.length > 0 && has(mul) && '(<constant> * <call>)',
      calls.length > 0 && '<call>',
    ),
    calls.length > 0 ? rule('call', ...calls) : '',
  ].join('\n');
}

export interface DerivationOptions extends TreeOptions {
  /** In BNF. By default, sums of products over the `functions`. */
  readonly grammar?: string;
}

/**
 * The space of a context-free grammar's formulas. The first rule's symbol is the start.
 *
 * @example derivations({ grammar: '<sum> ::= <weighted> | <sum> + <constant> * log(<variable>)' })
 */
export function derivations({
  grammar,
  ...options
}: DerivationOptions = {}): (problem: Problem) => GrammarSpace {
  const given = grammar === undefined ? undefined : readBnf(decode(text, grammar, 'the grammar'));
  const treesOf = trees({ ...(given && { functions: [] }), ...options });
  return (problem) => {
    const space = treesOf(problem);
    const productions: Production[] = given ?? readBnf(regressionGrammar(space));
    const isOwn = (rule: Rule) => productions.some(({ head }) => head === rule.head);
    return grammarSpace(
      space,
      new Rules([...productions, ...leafRules(space).filter((rule) => !isOwn(rule))]),
    );
  };
}

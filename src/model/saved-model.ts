import * as t from 'io-ts';
import { format } from '../encoding/format.js';
import { isTunable } from '../encoding/node.js';
import { parse } from '../encoding/parse.js';
import { positions } from '../encoding/subtrees.js';
import type { Tree } from '../encoding/tree.js';
import type { Vocabulary } from '../encoding/vocabulary.js';
import { MAX_PARAMETERS } from '../evaluation/parameters.js';
import { finite, oneOf, satisfying, text, wholeNumber } from '../validation/codecs.js';
import { decode } from '../validation/decode.js';
import { InputError } from '../validation/input-error.js';
import type { Evidence } from './evidence.js';
import {
  type Format,
  headerFields,
  type LoadOptions,
  opened,
  savedHeader,
  unlessDamaged,
  vocabularyIn,
} from './saved-header.js';
import { savedNodes, savedNumber, treeFrom } from './saved-tree.js';
import { inputsOf } from './score.js';

const FORMAT: Format = { format: 'cistron-model', version: 1 };

const atLeast = (least: number) =>
  t.refinement(savedNumber, (value) => value >= least, `a number of at least ${least}`);
const list = satisfying<readonly unknown[]>('a list', Array.isArray);

const savedUncertainty = t.intersection([
  t.type({
    degreesOfFreedom: atLeast(1),
    standardErrors: t.readonlyArray(atLeast(0), 'a list of numbers of at least 0'),
    covariance: t.readonlyArray(savedNumber, 'a list of numbers'),
  }),
  t.partial({ noise: atLeast(0) }),
]);

const savedEvidence = t.intersection([
  t.type({
    rows: wholeNumber(1),
    loss: text,
    ranges: t.readonlyArray(t.type({ name: text, min: finite, max: finite }), 'a list of ranges'),
  }),
  t.partial({
    weighing: t.intersection([t.type({ kind: oneOf(['weights', 'sigma']) }), t.partial({ column: text })]),
    uncertainty: savedUncertainty,
  }),
]);

const savedMember = t.intersection([
  t.type({ formula: text, length: wholeNumber(0), nodes: list }),
  t.partial({ evidence: savedEvidence }),
]);

const savedModel = t.type({
  ...headerFields,
  chosen: satisfying<unknown>('an object', t.UnknownRecord.is),
  front: list,
});

export type SavedModel = t.OutputOf<typeof savedModel>;

interface Member {
  readonly tree: Tree;
  readonly length: number;
  readonly evidence?: Evidence;
}

interface Contents {
  readonly target: string;
  readonly chosen: Member;
  readonly front: readonly Member[];
}

export function saved({ target, chosen, front }: Contents): SavedModel {
  const trees = [chosen, ...front].map(({ tree }) => tree);
  const member = ({ tree, length, evidence }: Member) =>
    savedMember.encode({
      formula: format(tree),
      length,
      nodes: savedNodes(tree),
      ...(evidence && { evidence }),
    });
  return {
    ...savedHeader(FORMAT, target, trees),
    chosen: member(chosen),
    front: front.map(member),
  };
}

function fits({ ranges, uncertainty }: Evidence, tree: Tree): boolean {
  const size = Math.min(positions(tree, isTunable).length, MAX_PARAMETERS);
  const inputs = inputsOf(tree);
  return (
    ranges.length === inputs.length &&
    inputs.every((input) => ranges.some(({ name, min, max }) => name === input && min <= max)) &&
    (!uncertainty ||
      (uncertainty.standardErrors.length === size &&
        uncertainty.covariance.length === size * size &&
        uncertainty.covariance.every((entry, at) => at % (size + 1) !== 0 || !(entry < 0))))
  );
}

function memberFrom(value: unknown, words: Vocabulary, subject: string): Member {
  const { formula, length, nodes, evidence } = decode(savedMember, value, subject);
  const tree = treeFrom(nodes, words, subject);
  // The text is for readers, and an edit to it must not pass unnoticed.
  if (formula !== format(tree) && format(parse(formula, words)) !== format(parse(format(tree), words))) {
    throw new InputError(`In ${subject}, the text and the nodes disagree.`);
  }
  if (evidence && !fits(evidence, tree))
    throw new InputError(`In ${subject}, the evidence does not fit the nodes.`);
  return { tree, length, evidence };
}

export function loaded(value: unknown, options: LoadOptions): Contents {
  const { target, chosen, front, ...header } = opened(value, FORMAT, savedModel);
  const words = vocabularyIn(header, options);
  return unlessDamaged(() => ({
    target,
    chosen: memberFrom(chosen, words, 'the chosen formula'),
    front: Array.from(front, (member, at) => memberFrom(member, words, `member ${at} of the front`)),
  }));
}

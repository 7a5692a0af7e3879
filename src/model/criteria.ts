import { isTunable } from '../encoding/node.js';
import { ln } from '../evaluation/likelihood.js';
import type { Verdict } from './judge.js';

const constantsIn = ({ tree }: Verdict): number => tree.nodes.filter(isTunable).length;

/** Rules for choosing among formulas, in nats. The lowest wins. */
export const CRITERIA = {
  mdl: (verdict: Verdict) => verdict.descriptionLength,
  bic: (verdict: Verdict) =>
    verdict.nats + (constantsIn(verdict) * ln(verdict.judge.evaluator.problem.rows)) / 2,
  aic: (verdict: Verdict) => verdict.nats + constantsIn(verdict),
  best: (verdict: Verdict) => verdict.nats,
};

export type CriterionName = keyof typeof CRITERIA;

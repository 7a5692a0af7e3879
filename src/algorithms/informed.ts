import * as t from 'io-ts';
import { pipe } from 'rxjs';
import type { Tree } from '../encoding/tree.js';
import { informedSpace } from '../operators/knowledge/informed-space.js';
import { keepToRules } from '../operators/knowledge/keep-to-rules.js';
import { type Knowledge, knowledgeFields } from '../operators/knowledge/knowledge.js';
import type { TreeSpace } from '../operators/tree-space.js';
import type { Algorithm } from '../streams/algorithm.js';
import { decode } from '../validation/decode.js';

/**
 * Any algorithm over formulas, held to units, shapes and structure. `regress` then reports only formulas that keep to them.
 *
 * @example informed(builtIn.osgp(), { rising: ['T'], forbid: ['exp(exp)'] })
 */
export function informed<G extends Tree, S extends TreeSpace>(
  algorithm: Algorithm<G, S>,
  knowledge: Knowledge,
): Algorithm<G, S> {
  decode(t.partial(knowledgeFields), knowledge, 'the options');
  return {
    ...algorithm,
    space: (problem) => informedSpace(algorithm.space(problem), knowledge),
    recipe: pipe(algorithm.recipe, keepToRules()),
    settings: algorithm.settings && { ...algorithm.settings, ...knowledge },
  };
}

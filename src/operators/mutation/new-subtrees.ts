import * as t from 'io-ts';
import { callable, wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { balanced } from '../creation/balanced.js';
import type { TreeCreator } from '../creation/creator.js';

export interface NewSubtreeOptions {
  /** `balanced()` by default. */
  readonly create?: TreeCreator;
  /** The most nodes in a new subtree; as many as there is room for by default. */
  readonly maxLength?: number;
}

const subtreeOptions = t.partial({ create: callable<TreeCreator>(), maxLength: wholeNumber(1) });

/** The creator that a mutation's options describe. */
export function newSubtrees(mutation: string, options: NewSubtreeOptions): TreeCreator {
  const { create = balanced(), maxLength = Infinity } = decode(
    subtreeOptions,
    options,
    `the options of \`${mutation}\``,
  );
  return (context, random, room = context.space.limits) =>
    create(context, random, { maxLength: Math.min(maxLength, room.maxLength), maxDepth: room.maxDepth });
}

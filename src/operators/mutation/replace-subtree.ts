import * as t from 'io-ts';
import { roomAt, splice } from '../../encoding/subtrees.js';
import type { Limits } from '../../encoding/tree.js';
import { callable, wholeNumber } from '../../validation/codecs.js';
import { decode } from '../../validation/decode.js';
import { balanced } from '../creation/balanced.js';
import type { TreeCreator } from '../creation/creator.js';
import { anyNode, atRandomNode, type TreeMutation } from './tree-mutation.js';

export interface ReplaceSubtreeOptions extends Partial<Pick<Limits, 'maxLength'>> {
  readonly create?: TreeCreator;
}

const replaceOptions = t.partial({ create: callable<TreeCreator>(), maxLength: wholeNumber(1) });

/** Replaces a subtree by a new one, of at most `maxLength` nodes or as many as there is room for. */
export function replaceSubtree(options: ReplaceSubtreeOptions = {}): TreeMutation {
  const { create = balanced(), maxLength = Infinity } = decode(
    replaceOptions,
    options,
    'the options of `replaceSubtree`',
  );
  return atRandomNode('replaceSubtree', anyNode, (tree, at, context, random) => {
    const room = roomAt(tree, at, context.space.limits);
    return splice(
      tree,
      at,
      create(context, random, { ...room, maxLength: Math.min(maxLength, room.maxLength) }),
    );
  });
}

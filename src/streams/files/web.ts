import { InputError } from '../../validation/input-error.js';
import type { Files } from './files.js';

function refuse(): never {
  throw new InputError(
    "A page has no files. Keep a snapshot's `state` with `stateCodec`, and go on `from` it.",
  );
}

export const files: Files = { read: refuse, holdsData: refuse, writer: refuse };

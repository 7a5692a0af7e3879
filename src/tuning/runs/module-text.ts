import { files } from '#files';
import { InputError } from '../../validation/input-error.js';

const RELATIVE_IMPORT = /\b(?:from|import)\s*\(?\s*['"](\.\.?\/[^'"]+)['"]/g;

/** The text of a module and of the files that it imports by relative paths. It tells whether two copies are one program. */
export function moduleText(url: string): string {
  const urls = new Set([url]);
  let all = '';
  for (const next of urls) {
    try {
      const text = files.read(new URL(next));
      for (const [, path] of text.matchAll(RELATIVE_IMPORT)) urls.add(new URL(path, next).href);
      all += text.replaceAll('\r', '');
    } catch (error) {
      // What looked like an import may have been in a comment.
      if (next === url || !(error instanceof InputError)) throw error;
    }
  }
  return all;
}

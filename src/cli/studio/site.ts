import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';

/** The studio's static files. */
export const SITE = new URL(
  './dist/site/',
  pathToFileURL(createRequire(import.meta.url).resolve('cistron/package.json')),
);

export const pageStyles = (): string => readFileSync(new URL('style.css', SITE), 'utf8');

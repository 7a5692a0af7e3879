import { parseCsv } from '../data/csv.js';
import type { Frame } from '../data/frame.js';
import { readText } from './read-text.js';

export const readTable = async (path: string): Promise<Frame> => parseCsv(await readText(path), path);

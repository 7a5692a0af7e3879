import { composed } from './composed.js';
import { fitted } from './fitted.js';

const worker = () => new Worker(new URL('./recipe.js', import.meta.url), { type: 'module' });

globalThis.searches = { fitted, composed: (table, options) => composed(table, { ...options, worker }) };

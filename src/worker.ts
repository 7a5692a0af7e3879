import { serveBuiltIn } from './algorithms/finishing-elsewhere.js';

serveBuiltIn();

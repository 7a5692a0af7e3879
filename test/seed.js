import { enableCompileCache, getCompileCacheDir } from 'node:module';
import * as fc from 'fast-check';

fc.configureGlobal({ seed: Number(process.env.SEED ?? 1) });

// Tests start hundreds of processes and workers, which then compile the package only once.
enableCompileCache();
process.env.NODE_COMPILE_CACHE ??= getCompileCacheDir();

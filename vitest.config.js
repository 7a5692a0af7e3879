import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    maxWorkers: '100%',
    // Files then share the compiled kernels and the engine's warm code.
    isolate: false,
    include: ['test/**/*.test.js'],
    exclude: ['test/external/**', 'test/browser/**', 'test/cluster/**'],
    setupFiles: ['test/seed.js'],
    testTimeout: 60_000,
    // Tests run the built package as Node loads it, because worker threads cannot load TypeScript.
    server: { deps: { external: [/\/dist\//] } },
  },
});

import { defineConfig } from 'vitest/config';

// The limits only end a hung test. Nothing asserts a time.
const limits = { testTimeout: 240_000, hookTimeout: 240_000 };
const build = 'test/support/build.ts';

// Most function workers end before optimising their code has paid off, so V8 is told to wait
// longer. Later versions of Node have no such flag.
const execArgv = process.version.startsWith('v20.') ? ['--interrupt-budget=2000000'] : [];

// These files mock no module, so they share a process, and the local host is loaded once.
const project = (name: string, include: string, globalSetup: string[]) => ({
  test: { name, include: [include], globalSetup, isolate: false, execArgv, ...limits },
});

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      { test: { name: 'unit', include: ['{shared,lambdas,web,infra}/**/*.test.ts'], ...limits } },
      project('api', 'test/api/**/*.test.ts', [build]),
      project('infra', 'test/infra/**/*.test.ts', [build]),
      project('released', 'test/released/*.test.ts', [build]),
      project('browser', 'test/browser/**/*.test.ts', [build, 'test/support/find-chromium.ts']),
      project('stress', 'test/stress/*.test.ts', [build]),
      // Only `.ci/package` runs this one, as it must install the package first.
      ...(process.env.INSTALLED_IN ? [project('package', 'test/package/*.test.ts', [])] : []),
    ],
  },
});

import { defineConfig } from 'vitest/config';

// The limits only end a hung test. Nothing asserts a time.
const limits = { testTimeout: 240_000, hookTimeout: 240_000 };
const build = 'test/support/build.ts';

const project = (name: string, include: string, globalSetup: string[]) => ({
  test: { name, include: [include], globalSetup, ...limits },
});

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      project('unit', '{shared,lambdas,web,infra}/**/*.test.ts', []),
      project('api', 'test/api/**/*.test.ts', [build]),
      project('infra', 'test/infra/**/*.test.ts', [build]),
      project('browser', 'test/browser/**/*.test.ts', [build, 'test/support/find-chromium.ts']),
      // Only `.ci/package` runs this one, as it must install the package first.
      ...(process.env.INSTALLED_IN ? [project('package', 'test/package/*.test.ts', [])] : []),
    ],
  },
});

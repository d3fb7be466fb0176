import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

// The limits only end a hung test. Nothing asserts a time.
const limits = { testTimeout: 240_000, hookTimeout: 240_000 };
const build = 'test/support/build.ts';

// Most instances of a function end before optimising their code has paid off, so V8 is told to wait
// longer. Later versions of Node have no such flag.
const execArgv = process.version.startsWith('v20.') ? ['--interrupt-budget=2000000'] : [];

// These files mock nothing, so they share a process, and what they import is loaded once.
const project = (name: string, include: string, globalSetup: string[], exclude: string[] = []) => ({
  test: { name, include: [include], exclude, globalSetup, isolate: false, execArgv, ...limits },
});

const SOURCES = ['shared', 'lambdas', 'web', 'infra'];

/** The unit tests that replace a module, a global or an AWS client. Each gets its own process. */
const mocking = SOURCES.flatMap((folder) =>
  readdirSync(join(import.meta.dirname, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.test.ts'))
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`),
).filter((path) => /\bvi\.|mockClient/.test(readFileSync(join(import.meta.dirname, path), 'utf8')));

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      project('unit', `{${SOURCES}}/**/*.test.ts`, [], mocking),
      { test: { name: 'unit-mocking', include: mocking, ...limits } },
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

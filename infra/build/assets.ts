import { join } from 'node:path';
import { cachedBuild } from './cached-build';
import { IS_CHECKOUT, LAMBDAS_DIR, PROJECT_ROOT, WEB_DIR } from './paths';

/** One self-contained bundle per file in `lambdas/entries`, the AWS SDK included. */
async function bundleLambdas() {
  const { build } = await import('esbuild');
  await build({
    absWorkingDir: PROJECT_ROOT,
    entryPoints: ['lambdas/entries/*.ts'],
    entryNames: '[name]/index',
    outdir: LAMBDAS_DIR,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    platform: 'node',
    format: 'esm',
    target: 'node20',
    mainFields: ['module', 'main'],
    // Names stay, so that a stack trace in a log can be read.
    minifyWhitespace: true,
    lineLimit: 200,
    banner: {
      js: "import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);",
    },
    logLevel: 'error',
  });
}

async function buildWeb() {
  const { build } = await import('vite');
  // Vite builds React's development code under any other NODE_ENV, such as a test runner's.
  const { NODE_ENV } = process.env;
  process.env.NODE_ENV = 'production';
  try {
    await build({
      configFile: join(PROJECT_ROOT, 'web/vite.config.ts'),
      // The default loader writes a file into node_modules, which may be read-only.
      configLoader: IS_CHECKOUT ? 'bundle' : 'native',
      build: { outDir: WEB_DIR },
    });
  } finally {
    if (NODE_ENV === undefined) delete process.env.NODE_ENV;
    else process.env.NODE_ENV = NODE_ENV;
  }
}

/** The code that both hosts run. */
export async function buildAssets(): Promise<void> {
  await Promise.all([
    cachedBuild(LAMBDAS_DIR, ['lambdas', 'shared'], bundleLambdas),
    cachedBuild(WEB_DIR, ['web', 'shared'], buildWeb),
  ]);
}

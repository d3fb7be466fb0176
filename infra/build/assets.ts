import { cp } from 'node:fs/promises';
import { isBuiltin } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import type { BuildOptions, Plugin } from 'esbuild';
import { cachedBuild } from './cached-build';
import { LAMBDAS_DIR, PROJECT_ROOT, WEB_DIR } from './paths';
import { buildWeb } from './web';

const BUNDLING: BuildOptions = {
  absWorkingDir: PROJECT_ROOT,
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
};

const RENDERER = 'render-pdf.mjs';

/** pdfkit and its fonts are a file beside the bundle, which no cold start has to read. */
const rendererApart: Plugin = {
  name: 'renderer-apart',
  setup(build) {
    build.onResolve({ filter: /\/render-pdf$/ }, () => ({ path: `./${RENDERER}`, external: true }));
  },
};

/**
 * Importing one of Node's modules runs all of its getters, and those of `http` load the whole of
 * `fetch`. Requiring it loads only what is used, when it is used.
 */
const builtinsRequired: Plugin = {
  name: 'builtins-required',
  setup(build) {
    const namespace = 'builtin';
    build.onResolve({ filter: /^[\w:/]+$/ }, ({ path, kind }) =>
      isBuiltin(path) && kind === 'import-statement' ? { path, namespace } : null,
    );
    build.onLoad({ filter: /./, namespace }, ({ path }) => ({
      contents: `module.exports = require(${JSON.stringify(path)});`,
    }));
  },
};

/** Under Node, pdfkit's Unicode tables are read from a file that a bundle lacks. This form holds them. */
const unicodeTablesInline: Plugin = {
  name: 'unicode-tables-inline',
  setup(build) {
    build.onResolve({ filter: /^#binary-trie$/ }, ({ resolveDir }) => ({
      path: join(resolveDir, 'binaryTrie.browser.js'),
    }));
  },
};

/** One self-contained bundle per file in `lambdas/entries`, the AWS SDK included. */
async function bundleLambdas() {
  const { build } = await import('esbuild');
  const { metafile } = await build({
    ...BUNDLING,
    entryPoints: ['lambdas/entries/*.ts'],
    entryNames: '[name]/index',
    outdir: LAMBDAS_DIR,
    outExtension: { '.js': '.mjs' },
    plugins: [rendererApart, builtinsRequired],
    metafile: true,
  });
  const [outfile, ...copies] = Object.entries(metafile.outputs)
    .filter(([, { imports }]) => imports.some(({ path }) => path.endsWith(RENDERER)))
    .map(([bundle]) => resolve(PROJECT_ROOT, dirname(bundle), RENDERER));
  if (!outfile) return;
  const entryPoints = ['lambdas/pdf/render-pdf.ts'];
  await build({
    ...BUNDLING,
    entryPoints,
    outfile,
    plugins: [unicodeTablesInline],
    loader: { '.ttf': 'base64' },
  });
  await Promise.all(copies.map((copy) => cp(outfile, copy)));
}

/** The code that both hosts run. */
export async function buildAssets(): Promise<void> {
  await Promise.all([
    cachedBuild(LAMBDAS_DIR, ['lambdas', 'shared'], bundleLambdas),
    cachedBuild(WEB_DIR, ['web', 'shared'], buildWeb),
  ]);
}

import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { FunctionRunner } from '../../infra/local/function-runner';
import { functions } from '../../infra/local/functions';

/** Runs a module's `handler` once, with the settings and IAM role of the jobs function. */
export async function runAsJob(portal, moduleUrl, event) {
  const outfile = join(portal.dataDir, 'job.mjs');
  await build({
    entryPoints: [moduleUrl.pathname],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    banner: {
      js: "import { createRequire as requireOf } from 'node:module'; const require = requireOf(import.meta.url);",
    },
  });
  const { spec } = functions.of(portal.host).find('jobs').runner;
  const runner = new FunctionRunner({ ...spec, bundleUrl: pathToFileURL(outfile).href });
  try {
    return await runner.invoke(event);
  } finally {
    await runner.kill();
  }
}

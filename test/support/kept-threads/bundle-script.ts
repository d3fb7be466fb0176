import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { transformSync } from 'esbuild';
import { BUILD_DIR, LAMBDAS_DIR } from '../../../infra/build/paths';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** A bundle as CommonJS. A thread evaluates a module only once, but this as often as it likes. */
export function scriptOf(bundleUrl) {
  const bundle = fileURLToPath(bundleUrl);
  const saved = join(BUILD_DIR, 'scripts', `${dirname(relative(LAMBDAS_DIR, bundle))}.cjs`);
  if (changedAt(saved) > changedAt(bundle)) return readFileSync(saved, 'utf8');

  const { code } = transformSync(readFileSync(bundle, 'utf8'), {
    format: 'cjs',
    define: { 'import.meta.url': 'module.url' },
    minifyWhitespace: true,
    lineLimit: 200,
  });
  // Renamed into place, as another test process may be reading it.
  mkdirSync(dirname(saved), { recursive: true });
  writeFileSync(`${saved}.${process.pid}`, code);
  renameSync(`${saved}.${process.pid}`, saved);
  return code;
}

import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { IS_CHECKOUT, IS_PREBUILT, PROJECT_ROOT } from './paths';

function filesUnder(source: string): string[] {
  const path = join(PROJECT_ROOT, source);
  if (!statSync(path).isDirectory()) return [source];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(source, name)));
}

function fingerprint(sources: string[]): string {
  const hash = createHash('sha256');
  const dependencies = IS_CHECKOUT ? 'package-lock.json' : 'package.json';
  for (const file of [...sources, 'infra/build', dependencies].flatMap(filesUnder)) {
    if (!file.includes('.test.')) hash.update(file).update(readFileSync(join(PROJECT_ROOT, file)));
  }
  return hash.digest('hex');
}

/** Rebuilds `outDir` unless it was built from exactly these sources. */
export async function cachedBuild(
  outDir: string,
  sources: string[],
  build: () => Promise<unknown>,
) {
  if (IS_PREBUILT) return;
  const stampFile = `${outDir}.stamp`;
  const stamp = fingerprint(sources);
  const isCurrent =
    existsSync(outDir) && existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp;
  if (isCurrent) return;
  rmSync(stampFile, { force: true });
  rmSync(outDir, { recursive: true, force: true });
  await build();
  writeFileSync(stampFile, stamp);
}

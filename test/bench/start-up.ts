import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LAMBDAS_DIR, LOCAL_ASSEMBLY_DIR, WEB_DIR } from '../../infra/build/paths';
import { withDemo } from '../support/demo-process';

function secondsUntilReady(dataDir) {
  const startedAt = performance.now();
  return withDemo(dataDir, () => (performance.now() - startedAt) / 1000);
}

/** The demo's first start, which builds everything and seeds its data, and the next. */
export async function measureStartUp() {
  for (const built of [LAMBDAS_DIR, WEB_DIR, LOCAL_ASSEMBLY_DIR])
    rmSync(built, { recursive: true, force: true });
  const dataDir = mkdtempSync(join(tmpdir(), 'starlink-bench-'));
  try {
    return { first: await secondsUntilReady(dataDir), later: await secondsUntilReady(dataDir) };
  } finally {
    rmSync(dataDir, { recursive: true, force: true });
  }
}

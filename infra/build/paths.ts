import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const PROJECT_ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** npm never packs a lockfile, so an installed package has none. */
export const IS_CHECKOUT = existsSync(join(PROJECT_ROOT, 'package-lock.json'));

/** A package is built when it is packed, unless npm was told to run no scripts. */
export const IS_PREBUILT = !IS_CHECKOUT && existsSync(join(PROJECT_ROOT, '.build/web'));

/** A package's own folder may be read-only. */
function cacheFolder(): string {
  const name = createHash('sha256').update(PROJECT_ROOT).digest('hex').slice(0, 12);
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'starlink-portal', name);
}

export const BUILD_DIR = IS_CHECKOUT || IS_PREBUILT ? join(PROJECT_ROOT, '.build') : cacheFolder();
export const LAMBDAS_DIR = join(BUILD_DIR, 'lambdas');
export const WEB_DIR = join(BUILD_DIR, 'web');
export const LOCAL_ASSEMBLY_DIR = join(BUILD_DIR, 'local');
export const LOCAL_TEMPLATE = join(LOCAL_ASSEMBLY_DIR, 'StarlinkPortal-local.template.json');

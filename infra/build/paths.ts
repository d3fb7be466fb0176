import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const PROJECT_ROOT = fileURLToPath(new URL('../..', import.meta.url));

export const BUILD_DIR = join(PROJECT_ROOT, '.build');
export const LAMBDAS_DIR = join(BUILD_DIR, 'lambdas');
export const WEB_DIR = join(BUILD_DIR, 'web');
export const LOCAL_ASSEMBLY_DIR = join(BUILD_DIR, 'local');
export const LOCAL_TEMPLATE = join(LOCAL_ASSEMBLY_DIR, 'StarlinkPortal-local.template.json');

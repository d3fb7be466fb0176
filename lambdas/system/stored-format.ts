import * as z from 'zod';
import { log } from '../platform/log';
import { mainTable } from '../platform/tables';

/**
 * `MIGRATIONS[n]` takes stored data from format n + 1 to n + 2. One may be cut off and run again,
 * and the previous release's functions keep running while it does.
 */
const MIGRATIONS: (() => Promise<void>)[] = [];

const KEY = { pk: 'SYSTEM', sk: 'FORMAT' };

/** Marks empty tables with the current format, and brings older ones up to it. */
export async function migrateStoredFormat(migrations = MIGRATIONS): Promise<void> {
  const current = migrations.length + 1;
  const stored = await mainTable.get(KEY, z.object({ version: z.int() }));
  if (!stored) return mainTable.put({ ...KEY, version: current });
  if (stored.version > current) {
    throw new Error(
      `The stored data has format ${stored.version}, and this release reads up to ${current}. Use a newer release.`,
    );
  }
  for (let { version } = stored; version < current; version++) {
    await migrations[version - 1]?.();
    await mainTable.put({ ...KEY, version: version + 1 });
    log.info('Migrated the stored format', { version: version + 1 });
  }
}

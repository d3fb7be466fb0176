import * as z from 'zod';
import { FORMAT_KEY, MIGRATION_NAMES, type MigrationName } from '#shared/system/stored-format';
import { defineEntity } from '../platform/entity';
import { log } from '../platform/log';

type Migration = () => Promise<void>;

/**
 * One function for each of `MIGRATION_NAMES`. It may be cut off and run again. The previous
 * release's functions run beside it, and after it too if the deployment is rolled back.
 */
const MIGRATIONS: Record<MigrationName, Migration> = {
  // Format 1's items are read where they lie. The new number keeps release 0.1.0 off this data, in
  // which it would miss orders and take a split fleet shard for an empty one.
  'orders-and-split-items': async () => {},
};

const storedFormat = defineEntity({
  name: 'Stored format',
  ...FORMAT_KEY,
  schema: z.object({ version: z.int() }),
  bound: 'One number',
});

/**
 * Brings the data up to format `target`, and resolves to the format that it then has.
 *
 * A rollback calls this with the previous release's target, and an error then would leave the
 * stack stuck. So newer data is left alone, and a migration beyond the target is not tried again.
 */
export async function migrateStoredFormat(
  target: number,
  migrations: Migration[] = MIGRATION_NAMES.map((name) => MIGRATIONS[name]),
): Promise<number> {
  const stored = await storedFormat.get({});
  if (!stored) {
    await storedFormat.put({ version: target });
    return target;
  }
  let { version } = stored;
  for (const migrate of migrations.slice(version - 1, target - 1)) {
    await migrate();
    version += 1;
    await storedFormat.put({ version });
    log.info('Migrated the stored format', { version });
  }
  return version;
}

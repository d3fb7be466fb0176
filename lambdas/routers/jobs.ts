import { isDeepStrictEqual } from 'node:util';
import pMap from 'p-map';
import * as z from 'zod';
import { loadFleet } from '../lines/read-model';
import type { JobHandlers, JobRun } from '../jobs/job-runner';
import { announce } from '../platform/events';
import { fetchConfigPage } from '../starlink/router-resources';
import { deleteConfigs, markConfigsChanged, outlineOf, queryConfigs } from './config-store';
import { storeAccountState, storeConfig, storeFirstOwner, type StoredConfig } from './config-store';
import { usageOf } from './fleet-routers';
import { readDefaultConfigId } from './live-config';
import { firstOwner } from './ownership';

export const CONFIG_SYNC = 'router-config-sync';

const checkpointSchema = z.object({ page: z.int(), startedAt: z.number() });

/** Writes only the configs that changed, and records the owner of those that have none. */
async function syncConfigs(run: JobRun): Promise<void> {
  const { accountNumber, starlink } = run;
  const place = checkpointSchema.safeParse(run.checkpoint).data ?? {
    page: 0,
    startedAt: Date.now(),
  };
  const defaultConfigId = await readDefaultConfigId(starlink, accountNumber);
  const known = new Map((await queryConfigs(accountNumber)).map((each) => [each.configId, each]));
  const listedIds = new Set<string>();
  let gone: StoredConfig[] = [];

  for (let isLast = false; !isLast;) {
    const readAt = Date.now();
    const listed = await fetchConfigPage(starlink, place.page);
    const fleet = await loadFleet();
    const affected = await pMap(
      listed.items,
      async (config) => {
        listedIds.add(config.configId);
        const ref = { accountNumber, configId: config.configId };
        const stored = known.get(config.configId);
        const use = usageOf(fleet, ref, defaultConfigId);
        const hasChanged = !isDeepStrictEqual(stored?.outline, outlineOf(config));
        const owner = stored?.recordedOwner ? null : firstOwner(use);
        if (hasChanged) await storeConfig(accountNumber, config, readAt);
        if (owner) await storeFirstOwner(ref, owner);
        return hasChanged || owner ? [use.lines.map((line) => line.clientId)] : [];
      },
      { concurrency: 8 },
    );
    if (affected.flat().length > 0) {
      await markConfigsChanged(accountNumber);
      await announce(['routers'], { clientIds: affected.flat(2) });
    }

    isLast = listed.isLast;
    // Starlink's paging has dropped records before, so only a whole listing shows that one is gone.
    if (isLast && listedIds.size === listed.totalCount) {
      gone = [...known.values()].filter((each) => !listedIds.has(each.configId));
    }
    if (!isLast) {
      place.page++;
      const done = place.page * listed.items.length;
      await run.report(
        { label: 'Reading router configs', done, total: listed.totalCount ?? done },
        place,
      );
    }
  }

  if (gone.length > 0) {
    await deleteConfigs(gone);
    await markConfigsChanged(accountNumber);
  }
  await storeAccountState(accountNumber, { syncedAt: place.startedAt });
  await announce(['routers']);
}

export const routerJobs = { [CONFIG_SYNC]: syncConfigs } satisfies Partial<JobHandlers>;

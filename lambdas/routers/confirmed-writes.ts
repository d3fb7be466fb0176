import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '#shared/time/durations';
import { numberSetting } from '../platform/settings';
import type { StarlinkClient } from '../starlink/client';
import { mayHaveTakenEffect, StarlinkError } from '../starlink/errors';
import { assignConfig, createConfig, fetchConfig } from '../starlink/router-resources';
import { fetchConfigPage, fetchRouter, replaceConfig } from '../starlink/router-resources';
import type { ConfigBody, StarlinkConfig } from '../starlink/router-resources';
import { canonicalJson, parseDocument } from './config-document';
import { findConfig } from './config-store';
import type { RouterOnLine } from './fleet-routers';

const LOOKS = 2;

function notShown(error: unknown): null {
  if (error instanceof StarlinkError) return null;
  throw error;
}

/** Sends a write. If its reply is lost, `look` gives the result, or null while no effect shows. */
async function confirmed<Result>(
  send: () => Promise<Result>,
  look: () => Promise<Result | null>,
): Promise<Result> {
  try {
    return await send();
  } catch (error) {
    if (!mayHaveTakenEffect(error)) throw error;
    for (let looks = 0; looks < LOOKS; looks++) {
      await sleep(looks * numberSetting('STARLINK_BACKOFF_MS', SECOND));
      const effect = await look().catch(notShown);
      if (effect !== null) return effect;
    }
    const message =
      'Starlink did not confirm this. It may have taken effect, so check before you try again.';
    throw new StarlinkError('unknown_outcome', message, error.starlinkStatus);
  }
}

function hasContents(config: StarlinkConfig, body: ConfigBody): boolean {
  const contentsOf = (json: string | null) => canonicalJson(parseDocument(json) ?? {});
  return contentsOf(config.routerConfigJson) === contentsOf(body.routerConfigJson);
}

export function confirmedReplace(starlink: StarlinkClient, configId: string, body: ConfigBody) {
  return confirmed(
    () => replaceConfig(starlink, configId, body),
    async () => (hasContents(await fetchConfig(starlink, configId), body) ? undefined : null),
  );
}

export function confirmedAssign(
  starlink: StarlinkClient,
  configId: string | null,
  routers: RouterOnLine['router'][],
) {
  const routerIds = routers.map((router) => router.routerId);
  // It is all or nothing, so one router that had to change speaks for the rest.
  const witness = routers.find((router) => router.configId !== configId) ?? routers[0];
  return confirmed(
    () => assignConfig(starlink, configId, routerIds),
    async () => {
      const found = witness && (await fetchRouter(starlink, witness.routerId));
      return found?.configId === configId ? undefined : null;
    },
  );
}

/** Starlink documents no order, but a new config is likely at one end of what may be a long list. */
async function listBothEnds(starlink: StarlinkClient): Promise<StarlinkConfig[]> {
  const { items, isLast, totalCount } = await fetchConfigPage(starlink, 0);
  if (isLast || !totalCount || items.length === 0) return items;
  const last = await fetchConfigPage(starlink, Math.ceil(totalCount / items.length) - 1);
  return [...items, ...last.items];
}

/** Resolves to the new config's id. */
export function confirmedCreate(starlink: StarlinkClient, accountNumber: string, body: ConfigBody) {
  return confirmed(
    () => createConfig(starlink, body),
    async () => {
      const alike = (await listBothEnds(starlink)).filter(
        (config) => config.nickname === body.nickname && hasContents(config, body),
      );
      for (const { configId } of alike) {
        if (!(await findConfig({ accountNumber, configId }))) return configId;
      }
      return null;
    },
  );
}

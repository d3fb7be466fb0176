import { randomBytes } from 'node:crypto';
import { nicknameFor } from '#shared/routers/nickname';
import type { Actor } from '../audit/audit-log';
import type { Line } from '../lines/line';
import { findLine } from '../lines/line-store';
import { loadFleet } from '../lines/read-model';
import type { StarlinkClient } from '../starlink/client';
import { sendAssignment, type Targets } from './assign-config';
import { findConfig, readAccountState } from './config-store';
import { createAndAssign, newContents } from './create-config';
import { usageOf, type RouterOnLine } from './fleet-routers';
import { readDefaultConfigId } from './live-config';
import { cameWithKit, ownerOf } from './ownership';

/** A line's routers, with what each one's config is to the line's client. */
async function surveyRouters(line: Line) {
  const { accountNumber } = line;
  const [fleet, state] = await Promise.all([loadFleet(), readAccountState(accountNumber)]);
  const survey = async (router: RouterOnLine['router']) => {
    const { configId } = router;
    const stored = configId ? await findConfig({ accountNumber, configId }) : null;
    if (!stored) return { line, router, isForeign: false, isOwn: false };
    const use = usageOf(fleet, stored, state.defaultConfigId);
    const isOwn = ownerOf(stored.recordedOwner, use) === line.clientId;
    return { line, router, isForeign: cameWithKit(line, stored.recordedOwner, use), isOwn };
  };
  return Promise.all(line.terminals.flatMap((terminal) => terminal.routers.map(survey)));
}

/** The client reads the password on the line's page. */
async function giveFreshWifi(targets: Targets, line: Line): Promise<string> {
  const nickname = nicknameFor(line.nickname ?? line.serviceLineNumber);
  const wifi = { nickname, ssid: 'STARLINK', password: randomBytes(8).toString('hex') };
  return (await createAndAssign(targets, newContents(targets, wifi))).configId;
}

/**
 * Takes another client's config off routers that have just come to a line. They get the line's own
 * config, else the default, else a new one. Resolves to its id, or to null if none needed it.
 */
export async function replaceUsedKitWifi(
  { actor, starlink }: { actor: Actor; starlink: StarlinkClient },
  serviceLineNumber: string,
  arrivedRouterIds: string[],
): Promise<string | null> {
  const line = await findLine(serviceLineNumber);
  if (!line?.clientId) return null;
  const { accountNumber } = line;
  const all = await surveyRouters(line);
  const routers = all.filter(
    ({ router, isForeign }) => isForeign && arrivedRouterIds.includes(router.routerId),
  );
  if (routers.length === 0) return null;

  const targets = { actor, starlink, accountNumber, routers };
  const configId =
    all.find(({ isOwn }) => isOwn)?.router.configId ??
    (await readDefaultConfigId(starlink, accountNumber));
  if (!configId) return giveFreshWifi(targets, line);
  await sendAssignment(targets, configId);
  return configId;
}

import { conflict, notFound } from '#shared/api/errors';
import { bulkCommands } from '#shared/bulk/commands';
import { listAccounts } from '../accounts/account-store';
import { actorOf } from '../audit/audit-log';
import type { Line } from '../lines/line';
import { requireLine } from '../lines/line-access';
import { loadFleet } from '../lines/read-model';
import { assignToRouters } from '../routers/assign-config';
import { findConfig, readAccountState, type StoredConfig } from '../routers/config-store';
import { readLineRouters } from '../routers/confirm-placed';
import { usageOf } from '../routers/fleet-routers';
import { otherClientsOf } from '../routers/ownership';
import { defineBulkKind } from './bulk-kind';
import { CHANGED_HANDS } from './line-order';
import type { Effect } from './preview';

const NO_ROUTER = 'This line has no router';

async function requireConfig(configId: string): Promise<StoredConfig> {
  for (const { accountNumber } of await listAccounts()) {
    const config = await findConfig({ accountNumber, configId });
    if (config) return config;
  }
  throw notFound('Selected configuration');
}

/** Says of each line in turn whether another client would have the password, by then. */
async function sharingCheck(config: StoredConfig) {
  const { defaultConfigId } = await readAccountState(config.accountNumber);
  const before = usageOf(await loadFleet(), config, defaultConfigId);
  const use = { ...before, lines: [...before.lines] };
  const verdicts = new Map<string | null, boolean>();
  return (line: Line): boolean => {
    const known = verdicts.get(line.clientId);
    if (known !== undefined) return known;
    const isShared = otherClientsOf(config.recordedOwner, use, [line]).length > 0;
    verdicts.set(line.clientId, isShared);
    if (!isShared) use.lines.push(line);
    return isShared;
  };
}

export const configKind = defineBulkKind({
  command: bulkCommands.assignConfig,
  topics: ['lines', 'routers'],

  async plan({ configId, allowSharing }) {
    const config = await requireConfig(configId);
    const name = config.outline.nickname ?? configId;
    const wouldShare = await sharingCheck(config);
    const effectOf = (line: Line): Effect => {
      const routers = line.terminals.flatMap((terminal) => terminal.routers);
      if (line.accountNumber !== config.accountNumber) {
        return { skipReason: 'The configuration belongs to another Starlink account' };
      }
      if (routers.length === 0) return { skipReason: NO_ROUTER };
      if (routers.every((router) => router.configId === configId)) {
        return { skipReason: 'Already as asked' };
      }
      if (!allowSharing && wouldShare(line)) {
        return { skipReason: 'It would share a WiFi password with another client' };
      }
      return { text: `Its WiFi changes to that of ${name}` };
    };
    return { title: `Assign the configuration ${name}`, effectsOf: (line) => [effectOf(line)] };
  },

  async run({ configId, allowSharing }, item, principal, attempt) {
    const line = await requireLine(principal, item.serviceLineNumber);
    const { accountNumber, clientId } = line;
    if (clientId !== item.clientId) throw conflict(CHANGED_HANDS);
    const starlink = attempt.starlinkFor(accountNumber);
    const routers = await readLineRouters(starlink, line);
    if (routers.length === 0) throw conflict(NO_ROUTER);
    if (!attempt.isRepeat && routers.every(({ router }) => router.configId === configId)) {
      return { status: 'skipped', message: 'Already as asked' };
    }
    const { warning } = await assignToRouters(
      principal,
      { actor: actorOf(principal), starlink, accountNumber, routers },
      { configId, ifOtherClients: allowSharing ? 'warn' : 'refuse' },
    );
    return { status: 'succeeded', clientId, message: warning ?? undefined };
  },
});

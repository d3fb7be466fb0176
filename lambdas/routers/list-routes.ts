import { seesAllClients } from '#shared/access/principal';
import { ApiError } from '#shared/api/errors';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import { normaliseDeviceId } from '#shared/fleet/ids';
import * as contracts from '#shared/routers/list-contracts';
import { MINUTE, toIso } from '#shared/time/durations';
import { listAccounts } from '../accounts/account-store';
import type { Line } from '../lines/line';
import { requireLine } from '../lines/line-access';
import { StatusBoard } from '../telemetry/line-status';
import { loadFleet } from '../lines/read-model';
import { requestJob } from '../jobs/job-queue';
import { listJobs } from '../jobs/job-store';
import { route } from '../platform/route';
import { loadConfigs } from './config-store';
import { routersOf, usageOf } from './fleet-routers';
import { CONFIG_SYNC } from './jobs';
import { ownerOf } from './ownership';

export function placeOf({ accountNumber, serviceLineNumber, nickname }: Line) {
  return { accountNumber, serviceLineNumber, lineNickname: nickname };
}

async function syncState(accountNumber: string | undefined) {
  const isWanted = (each: string) => each === (accountNumber ?? each);
  const [jobs, accounts] = await Promise.all([listJobs(CONFIG_SYNC), loadConfigs()]);
  return {
    syncs: jobs.filter((job) => isWanted(job.accountNumber)),
    total: [...accounts].reduce(
      (sum, [each, { configs }]) => sum + (isWanted(each) ? configs.size : 0),
      0,
    ),
  };
}

export const listRoutes = [
  route(contracts.listRouters, async (input) => {
    const [fleet, accounts] = await Promise.all([loadFleet(), loadConfigs()]);
    const board = await StatusBoard.load(fleet.lines);
    const rows = [...routersOf(fleet).byId.values()].map(({ line, router }) => ({
      ...placeOf(line),
      ...router,
      nickname:
        accounts.get(line.accountNumber)?.configs.get(router.configId ?? '')?.outline.nickname ??
        router.nickname,
      status: board.ofDevice(line, router.routerId).status,
    }));
    const matching = filterBySearch(rows, input.search, (row) => [
      row.lineNickname,
      row.serviceLineNumber,
      `Router-${row.routerId}`,
      row.configId,
      row.nickname,
    ]);
    const sorted = sortBy(matching, (row) => row[input.sort], input.order);
    return { ...pageOf(sorted, input), fleetTotal: rows.length };
  }),

  route(contracts.listFleetTerminals, async (input) => {
    const { lines } = await loadFleet();
    const board = await StatusBoard.load(lines);
    const rows = lines.flatMap((line) =>
      line.terminals.map(({ terminalId, kitSerial }) => ({
        ...placeOf(line),
        terminalId,
        kitSerial,
        active: line.active,
        status: board.ofDevice(line, terminalId).status,
      })),
    );
    const matching = filterBySearch(rows, input.search, (row) => [
      row.lineNickname,
      row.serviceLineNumber,
      `ut${normaliseDeviceId(row.terminalId)}`,
      row.kitSerial,
    ]);
    const sorted = sortBy(matching, (row) => row[input.sort], input.order);
    return { ...pageOf(sorted, input), fleetTotal: rows.length };
  }),

  route(contracts.listRouterConfigs, async (input, caller) => {
    const line = input.forLine ? await requireLine(caller, input.forLine) : null;
    const [fleet, byAccount] = await Promise.all([loadFleet(), loadConfigs()]);
    const accounts = [...byAccount].flatMap(([each, state]) =>
      !line || line.accountNumber === each ? state : [],
    );
    const ownClients = line ? [line.clientId] : (caller.clientIds ?? []);
    const rows = accounts.flatMap(({ configs, defaultConfigId, syncedAt }) =>
      [...configs.values()].flatMap((config) => {
        const use = usageOf(fleet, config, defaultConfigId);
        const owner = ownerOf(config.recordedOwner, use);
        if (!seesAllClients(caller) && !(owner && ownClients.includes(owner))) return [];
        return {
          ...config.outline,
          configId: config.configId,
          accountNumber: config.accountNumber,
          syncedAt: Math.max(config.readAt, syncedAt ?? 0),
          isDefault: use.isDefault,
          routerCount: use.lines.length,
          ownerName: fleet.clients.get(owner ?? '')?.name ?? null,
        };
      }),
    );
    const matching = filterBySearch(rows, input.search, (row) => [row.nickname, row.configId]);
    // To the minute, so that one sync's configs stay in order of name.
    const byName = sortBy(matching, (row) => row.nickname);
    const page = pageOf(
      sortBy(byName, (row) => Math.floor(row.syncedAt / MINUTE), 'desc'),
      input,
    );
    const syncTimes = accounts.flatMap(({ syncedAt }) => syncedAt ?? []);
    return {
      ...page,
      items: page.items.map((row) => ({ ...row, syncedAt: toIso(row.syncedAt) })),
      syncedAt: syncTimes.length > 0 ? toIso(Math.min(...syncTimes)) : null,
    };
  }),

  route(contracts.syncRouterConfigs, async ({ accountNumber }) => {
    const numbers = (await listAccounts()).map((account) => account.accountNumber);
    const wanted = numbers.filter((each) => each === (accountNumber ?? each));
    if (wanted.length === 0) {
      const message = 'Could not fetch account number. Please check your API credentials.';
      throw new ApiError(409, 'not_connected', message);
    }
    await Promise.all(wanted.map((each) => requestJob({ kind: CONFIG_SYNC, accountNumber: each })));
    return syncState(accountNumber);
  }),

  route(contracts.getRouterConfigSync, ({ accountNumber }) => syncState(accountNumber)),
];

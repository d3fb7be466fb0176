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
import { loadFleet, perFleet } from '../lines/read-model';
import { requestJob } from '../jobs/job-queue';
import { listJobs } from '../jobs/job-store';
import { KeptOrders } from '../platform/kept-orders';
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

const fleetRouters = perFleet(
  (fleet) =>
    new KeptOrders(
      [...routersOf(fleet).byId.values()].map(({ line, router }) => ({
        line,
        lineNickname: line.nickname,
        routerId: router.routerId,
        configId: router.configId,
        ownNickname: router.nickname,
      })),
    ),
);

const fleetTerminals = perFleet(
  ({ lines }) =>
    new KeptOrders(
      lines.flatMap((line) =>
        line.terminals.map(({ terminalId, kitSerial }) => ({
          line,
          lineNickname: line.nickname,
          terminalId,
          kitSerial,
          active: line.active,
        })),
      ),
    ),
);

export const listRoutes = [
  route(contracts.listRouters, async ({ search, sort, order, ...paging }) => {
    const [fleet, accounts] = await Promise.all([loadFleet(), loadConfigs()]);
    const board = await StatusBoard.load(fleet.lines);
    const routers = fleetRouters(fleet);
    type Row = (typeof routers.rows)[number];
    const live = {
      nickname: ({ line, configId, ownNickname }: Row) =>
        accounts.get(line.accountNumber)?.configs.get(configId ?? '')?.outline.nickname ??
        ownNickname,
      status: ({ line, routerId }: Row) => board.ofDevice(line, routerId).status,
    };
    const sorted =
      sort === 'nickname' || sort === 'status'
        ? sortBy(routers.rows, live[sort], order)
        : routers.by(sort, (row) => row[sort], order);
    const matching = filterBySearch(sorted, search, (row) => [
      row.lineNickname,
      row.line.serviceLineNumber,
      `Router-${row.routerId}`,
      row.configId,
      live.nickname(row),
    ]);
    const page = pageOf(matching, paging);
    const items = page.items.map((row) => ({
      ...placeOf(row.line),
      routerId: row.routerId,
      configId: row.configId,
      nickname: live.nickname(row),
      status: live.status(row),
    }));
    return { ...page, items, fleetTotal: sorted.length };
  }),

  route(contracts.listFleetTerminals, async ({ search, sort, order, ...paging }) => {
    const fleet = await loadFleet();
    const board = await StatusBoard.load(fleet.lines);
    const terminals = fleetTerminals(fleet);
    const statusOf = ({ line, terminalId }: { line: Line; terminalId: string }) =>
      board.ofDevice(line, terminalId).status;
    const sorted =
      sort === 'status'
        ? sortBy(terminals.rows, statusOf, order)
        : terminals.by(sort, (row) => row[sort], order);
    const matching = filterBySearch(sorted, search, (row) => [
      row.lineNickname,
      row.line.serviceLineNumber,
      `ut${normaliseDeviceId(row.terminalId)}`,
      row.kitSerial,
    ]);
    const page = pageOf(matching, paging);
    const items = page.items.map(({ line, terminalId, kitSerial, active }) => ({
      ...placeOf(line),
      terminalId,
      kitSerial,
      active,
      status: statusOf({ line, terminalId }),
    }));
    return { ...page, items, fleetTotal: sorted.length };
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

import type { Principal } from '#shared/access/principal';
import { ApiError } from '#shared/api/errors';
import { normaliseDeviceId } from '#shared/fleet/ids';
import type { StockKit } from '#shared/stock/contracts';
import type { Kit } from '#shared/terminals/contracts';
import { HOUR } from '#shared/time/durations';
import { listAccounts } from '../accounts/account-store';
import { kitOf, storedKitOf } from '../line-commands/kits/line-terminals';
import type { Line } from '../lines/line';
import { loadFleet, perFleet, type Fleet } from '../lines/read-model';
import { Cache } from '../platform/cache';
import { KeptOrders } from '../platform/kept-orders';
import { starlinkForUser } from '../starlink/client';
import { fetchTerminals } from '../starlink/fleet-resources';
import { loadKitRecords, type KitRecord } from './kit-store';

/** A suspended line's kits are off it at Starlink, but still at its site. */
export function kitsAt(line: Line): Kit[] {
  return [...line.terminals, ...(line.suspension?.kits ?? [])];
}

export async function fetchLooseKits(accountNumber: string, caller: Principal): Promise<Kit[]> {
  const starlink = starlinkForUser(accountNumber, caller);
  const listed = await fetchTerminals(starlink, { hasServiceLine: false });
  return listed.filter((each) => each.serviceLineNumber === null).map(kitOf);
}

async function readAccounts(caller: Principal) {
  const read = async ({ accountNumber }: { accountNumber: string }) => {
    try {
      return { accountNumber, kits: await fetchLooseKits(accountNumber, caller), problem: null };
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      return { accountNumber, kits: [], problem: `${accountNumber}: ${error.message}` };
    }
  };
  return Promise.all((await listAccounts()).map(read));
}

type AccountKits = Awaited<ReturnType<typeof readAccounts>>;

/** Joins what Starlink lists, what the lines hold and what staff have said. A later source wins. */
function joinKits(fleet: Fleet, records: Map<string, KitRecord>, accounts: AccountKits) {
  const kits = new Map<string, StockKit>();
  const add = (kit: Kit, accountNumber: string, known: Partial<StockKit>) => {
    const id = normaliseDeviceId(kit.terminalId);
    const { state = 'in_stock', place = '', ownerId = null, version = 0 } = records.get(id) ?? {};
    const ownerName = ownerId && (fleet.clients.get(ownerId)?.name ?? 'A deleted client');
    const said = { state, place, ownerId, ownerName, version };
    kits.set(id, {
      ...storedKitOf(kit),
      accountNumber,
      serviceLineNumber: null,
      ...said,
      ...known,
    });
  };

  const wholeAccounts = accounts.flatMap((each) => (each.problem ? [] : each.accountNumber));
  for (const { kit, accountNumber } of records.values()) {
    add(kit, accountNumber, wholeAccounts.includes(accountNumber) ? { state: 'released' } : {});
  }
  for (const { accountNumber, kits: loose } of accounts) {
    for (const kit of loose) {
      const isBack = records.get(normaliseDeviceId(kit.terminalId))?.state === 'released';
      add(kit, accountNumber, isBack ? { state: 'in_stock' } : {});
    }
  }
  for (const line of fleet.lines) {
    const { accountNumber, serviceLineNumber } = line;
    const place = line.nickname ?? serviceLineNumber;
    for (const kit of kitsAt(line)) {
      add(kit, accountNumber, { state: 'fitted', serviceLineNumber, place });
    }
  }
  return new KeptOrders([...kits.values()]);
}

const joined = perFleet(() => new Cache<KeptOrders<StockKit>>(HOUR));

/** Every source is read each time. They are joined again only if one of them differs. */
export async function listStock(caller: Principal) {
  const [fleet, records, accounts] = await Promise.all([
    loadFleet(),
    loadKitRecords(),
    readAccounts(caller),
  ]);
  const stamp = JSON.stringify([[...records.values()], accounts]);
  const kits = await joined(fleet).get('kits', () => joinKits(fleet, records, accounts), stamp);
  return { kits, problems: accounts.flatMap((each) => each.problem ?? []) };
}

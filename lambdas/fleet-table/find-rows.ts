import { may, seesAllClients, type Principal } from '#shared/access/principal';
import { ApiError } from '#shared/api/errors';
import { asksAboutMoney, type FleetQuery, type FleetRow } from '#shared/fleet-table/query';
import { impairmentOf } from '#shared/fleet/status';
import type { Line } from '../lines/line';
import { canSee, visibleFrom } from '../lines/line-access';
import { loadFleet, perFleet, type Fleet } from '../lines/read-model';
import { StatusBoard } from '../telemetry/line-status';
import { loadTableFacts } from './facts';
import { entryOf, withoutMoney, type Entry, type TableFacts } from './rows';
import { Table } from './table';

const accountsOf = perFleet(({ lines }) => [...new Set(lines.map((line) => line.accountNumber))]);

function clientNameOf({ clients }: Fleet, line: Line): string | null {
  return clients.get(line.clientId ?? '')?.name ?? null;
}

const staffTables = new WeakMap<TableFacts, (fleet: Fleet) => Table>();

/** A change to one line makes one new row: the others are kept for as long as the facts are. */
function tablesFrom(facts: TableFacts): (fleet: Fleet) => Table {
  const entries = new WeakMap<Line, Entry>();
  const keptEntryOf = (line: Line, clientName: string | null) => {
    const kept = entries.get(line);
    if (kept?.row.clientName === clientName) return kept;
    const entry = entryOf(line, clientName, facts);
    entries.set(line, entry);
    return entry;
  };
  return perFleet(
    (fleet) => new Table(fleet.lines.map((line) => keptEntryOf(line, clientNameOf(fleet, line)))),
  );
}

/** Staff share one table. A client's is made of its own lines, from when it has had them. */
export function tableFor(caller: Principal, fleet: Fleet, facts: TableFacts): Table {
  if (seesAllClients(caller)) {
    const tableOf = staffTables.get(facts) ?? tablesFrom(facts);
    staffTables.set(facts, tableOf);
    return tableOf(fleet);
  }
  const own = fleet.lines.filter((line) => canSee(caller, line));
  return new Table(
    own.map((line) => entryOf(line, clientNameOf(fleet, line), facts, visibleFrom(caller, line))),
  );
}

/** The caller's lines that pass the query, in its order, and how to show one to the caller. */
export async function findRows(caller: Principal, query: FleetQuery) {
  const seesMoney = may(caller, 'billing:read') && seesAllClients(caller);
  if (!seesMoney && asksAboutMoney(query)) {
    throw new ApiError(403, 'forbidden', 'Your role may not see prices, costs or margins');
  }
  const fleet = await loadFleet();
  const [facts, board] = await Promise.all([
    loadTableFacts(accountsOf(fleet)),
    StatusBoard.load(fleet.lines),
  ]);
  const statusOf = (line: Line) => board.ofLine(line).status;
  return {
    entries: tableFor(caller, fleet, facts).find(query, { now: Date.now(), statusOf }),
    show({ line, row }: Entry): FleetRow {
      const status = statusOf(line);
      const from = visibleFrom(caller, line);
      const dishes = line.terminals.map(({ terminalId }) => board.ofDevice(line, terminalId, from));
      const whole = { ...row, status, impairment: impairmentOf(status, dishes) };
      return seesMoney ? whole : withoutMoney(whole);
    },
  };
}

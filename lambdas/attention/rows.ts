import { may, seesAllClients, type Principal } from '#shared/access/principal';
import {
  attentionKindSchema,
  type Acknowledgement,
  type AttentionRow,
} from '#shared/attention/contracts';
import { toIso } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { canSee, visibleFrom } from '../lines/line-access';
import { loadFleet } from '../lines/read-model';
import { summaryOf } from '../requests/describe-request';
import type { StoredRequest } from '../requests/request';
import { requestsNeedingAdmin } from '../requests/request-store';
import { listAcknowledgements } from './acknowledgement-store';
import { serviceFindings, wasteFinding, type Finding } from './findings';
import { loadLineFacts } from './line-facts';
import { monthlyCostsOf } from './monthly-costs';

type Entry = Finding &
  Pick<AttentionRow, 'rowId' | 'serviceLineNumber'> &
  Partial<Pick<AttentionRow, 'request' | 'monthlyCost'>>;

function lineEntry({ serviceLineNumber }: Line, finding: Finding): Entry {
  return { ...finding, rowId: `${finding.kind}.${serviceLineNumber}`, serviceLineNumber };
}

/** The one that has waited longest is first. */
function requestEntry(request: StoredRequest): Entry {
  const { requestId, type, serviceLineNumber, error, createdAt, processedAt } = summaryOf(request);
  const kind = request.awaitingApproval ? 'approval' : 'request_failed';
  const since = Date.parse(processedAt ?? createdAt);
  return {
    kind,
    rowId: `${kind}.${request.reference}`,
    serviceLineNumber,
    request: { requestId, type },
    detail: error ?? 'Releasing a kit cannot be undone, so an admin must approve it.',
    since,
    weight: -since,
  };
}

async function wasteEntries(caller: Principal, found: [Line, Finding][]): Promise<Entry[]> {
  const priced = may(caller, 'billing:read') ? found.map(([line]) => line) : [];
  const costs = await monthlyCostsOf(priced);
  return found.map(([line, finding]) => {
    const monthlyCost = costs.get(line.serviceLineNumber);
    return { ...lineEntry(line, finding), monthlyCost, weight: Number(monthlyCost?.amount ?? 0) };
  });
}

function byRank(a: Entry, b: Entry): number {
  const kinds = attentionKindSchema.options;
  return kinds.indexOf(a.kind) - kinds.indexOf(b.kind) || b.weight - a.weight;
}

/** Every row that the caller may see, ranked. */
export async function attentionRows(caller: Principal) {
  const fleet = await loadFleet();
  const forStaff = seesAllClients(caller);
  const [{ board, facts: all }, requests, notes] = await Promise.all([
    loadLineFacts(fleet.lines.filter((line) => canSee(caller, line))),
    forStaff ? requestsNeedingAdmin() : { failed: [], awaitingApproval: [] },
    forStaff ? listAcknowledgements() : new Map<string, Acknowledgement>(),
  ]);
  const now = Date.now();
  const entries = [...requests.awaitingApproval, ...requests.failed].map(requestEntry);
  const waste: [Line, Finding][] = [];
  for (const facts of all) {
    const { line } = facts;
    const alerts = line.terminals
      .map((terminal) => board.ofDevice(line, terminal.terminalId))
      .flatMap((device) => (device.status === 'online' ? device.alerts : []));
    for (const finding of serviceFindings(facts, alerts, visibleFrom(caller, line), now)) {
      entries.push(lineEntry(line, finding));
    }
    const finding = forStaff && wasteFinding(facts, now);
    if (finding) waste.push([line, finding]);
  }

  const ranked = [...entries, ...(await wasteEntries(caller, waste))].sort(byRank);
  const rows = ranked.map(({ since, request, monthlyCost, ...entry }): AttentionRow => {
    const line = fleet.linesByNumber.get(entry.serviceLineNumber ?? '');
    const note = notes.get(entry.rowId);
    return {
      ...entry,
      nickname: line?.nickname ?? null,
      clientName: fleet.clients.get(line?.clientId ?? '')?.name ?? null,
      request: request ?? null,
      since: since === null ? null : toIso(since),
      monthlyCost: monthlyCost ?? null,
      acknowledgement: note && Date.parse(note.at) >= (since ?? 0) ? note : null,
    };
  });
  const unknown = all.find(({ verdict }) => verdict.status === 'unknown');
  return { rows, collectionProblem: unknown?.verdict.reason ?? null };
}

import { mayFor, seesAllClients, type Principal } from '#shared/access/principal';
import { getClientTimeline, getLineTimeline } from '#shared/timeline/contracts';
import { clientRoute } from '../clients/client-route';
import { holdingsOfClient, holdingsOfLine } from '../lines/holdings';
import type { Line } from '../lines/line';
import { assignedSince, canSee } from '../lines/line-access';
import { lineRoute } from '../lines/line-route';
import { loadFleet, type Fleet } from '../lines/read-model';
import { assignmentSource } from './assignment-source';
import { auditSource } from './audit-source';
import { ledgerSource } from './ledger-source';
import { readPage, type Source } from './merge';
import { noteSource } from './note-source';
import { noticeSource } from './notice-source';
import { clientOrderSource, lineOrderSource } from './order-source';
import { clientOutageSource, lineOutageSource } from './outage-source';
import type { View } from './view';

function sourcesOfLine(line: Line, caller: Principal): Source[] {
  const { serviceLineNumber, clientId } = line;
  const isStaff = seesAllClients(caller);
  const view: View = {
    caller,
    onlyOf: isStaff ? null : clientId,
    since: isStaff ? 0 : assignedSince(line),
    lineOf: () => undefined,
  };
  const held = holdingsOfLine(line).filter(
    (holding) => holding.clientId === clientId && holding.from >= view.since,
  );
  return [
    noteSource(view, 'line', serviceLineNumber),
    lineOutageSource(view, line),
    lineOrderSource(view, serviceLineNumber),
    noticeSource(view, 'line', serviceLineNumber),
    isStaff ? auditSource(view, 'line', serviceLineNumber) : assignmentSource(view, held),
  ];
}

function sourcesOfClient(clientId: string, fleet: Fleet, caller: Principal): Source[] {
  const isStaff = seesAllClients(caller);
  const lineOf: View['lineOf'] = (serviceLineNumber) => {
    if (serviceLineNumber === null) return undefined;
    const line = fleet.linesByNumber.get(serviceLineNumber);
    const isVisible = line !== undefined && canSee(caller, line);
    // Its next client may have renamed it.
    return { serviceLineNumber, nickname: isVisible ? line.nickname : null, isVisible };
  };
  const view: View = { caller, onlyOf: isStaff ? null : clientId, since: 0, lineOf };
  const holdings = holdingsOfClient(fleet, clientId);
  return [
    noteSource(view, 'client', clientId),
    clientOutageSource(view, holdings),
    clientOrderSource(view, clientId),
    noticeSource(view, 'client', clientId),
    assignmentSource(view, holdings),
    ...(isStaff ? [auditSource(view, 'client', clientId)] : []),
    ...(mayFor(caller, 'invoices:read', clientId) ? [ledgerSource(view, clientId)] : []),
  ];
}

export const timelineRoutes = [
  lineRoute(getLineTimeline, (line, page, caller) => readPage(sourcesOfLine(line, caller), page)),

  clientRoute(getClientTimeline, async ({ clientId }, page, caller) =>
    readPage(sourcesOfClient(clientId, await loadFleet(), caller), page),
  ),
];

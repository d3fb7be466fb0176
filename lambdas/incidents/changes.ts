import type { Principal } from '#shared/access/principal';
import { conflict } from '#shared/api/errors';
import type { Owner } from '#shared/attention/contracts';
import type { AuditVerb } from '#shared/audit/actions';
import { actorOf, auditWrite, type AuditEntry } from '../audit/audit-log';
import { changeIncident, type Update } from './incident-store';

const MAX_UPDATES = 50;

function audit(
  caller: Principal,
  verb: AuditVerb<'incident'>,
  id: string,
  change: Pick<AuditEntry, 'before' | 'after'> = {},
) {
  const subject = { type: 'incident', id };
  return [auditWrite({ actor: actorOf(caller), action: `incident.${verb}`, subject, ...change })];
}

export function setIncidentOwner(caller: Principal, incidentId: string, owner: Owner | null) {
  return changeIncident(incidentId, (incident) => {
    if (incident.owner?.userId === owner?.userId) return null;
    const change = { before: incident.owner ?? undefined, after: owner ?? undefined };
    return { row: { ...incident, owner }, writes: audit(caller, 'assigned', incidentId, change) };
  });
}

export function addUpdate(caller: Principal, incidentId: string, said: Omit<Update, 'at' | 'by'>) {
  const { updateId, ...after } = said;
  const isSame = ({ text, audience, client }: Update) =>
    text === said.text && audience === said.audience && client?.clientId === said.client?.clientId;
  return changeIncident(incidentId, (incident) => {
    const known = incident.updates.find((update) => update.updateId === updateId);
    if (known && isSame(known)) return null;
    if (known) throw conflict('This requestId was used for another update');
    if (incident.updates.length >= MAX_UPDATES) {
      throw conflict(`An incident holds at most ${MAX_UPDATES} updates`);
    }
    const update = { ...said, at: Date.now(), by: actorOf(caller).name };
    return {
      row: { ...incident, updates: [...incident.updates, update] },
      writes: audit(caller, 'updated', incidentId, { after }),
    };
  });
}

export function endByHand(caller: Principal, incidentId: string) {
  return changeIncident(incidentId, (incident) => {
    if (incident.endedAt !== null) return null;
    const row = { ...incident, endedAt: Date.now(), endedBy: actorOf(caller).name };
    return { row, writes: audit(caller, 'ended', incidentId) };
  });
}

import { randomUUID } from 'node:crypto';
import { conflict, notFound } from '#shared/api/errors';
import { LINE_IS_TAKEN, type Client } from '#shared/clients/contracts';
import { auditWrite, type Actor, type AuditEntry } from '../audit/audit-log';
import type { Line } from '../lines/line';
import { changeLine } from '../lines/line-store';
import { afterLastChange, checkPeriod, pastTime } from './assignment-dates';
import { clientExistsCheck, findClientName } from '../clients/client-store';

const EFFECTIVE_AT = { from: 'effectiveAt', to: 'effectiveAt' };

function lineAudit(line: Line, entry: Omit<AuditEntry, 'subject'>) {
  const subject = { type: 'line', id: line.serviceLineNumber };
  return auditWrite({ ...entry, subject, accountNumber: line.accountNumber });
}

/** Gives an unassigned line to a client. Of several simultaneous attempts, one wins. */
export function assignLine(
  serviceLineNumber: string,
  client: Client,
  actor: Actor,
  effectiveAt?: string,
): Promise<Line> {
  return changeLine(serviceLineNumber, (line) => {
    if (line.clientId) throw conflict(LINE_IS_TAKEN);
    const { clientId } = client;
    const asked = pastTime('effectiveAt', effectiveAt, Date.now());
    const from = afterLastChange(asked, line.assignments.at(-1)?.to);
    const assignment = { assignmentId: randomUUID(), clientId, from, to: null };
    checkPeriod(assignment, { previous: line.assignments.at(-1) }, EFFECTIVE_AT);

    const after = {
      clientId,
      clientName: client.name,
      from,
      isFirst: line.assignments.length === 0,
    };
    return {
      line: { ...line, clientId, assignments: [...line.assignments, assignment] },
      writes: [
        clientExistsCheck(clientId),
        lineAudit(line, { actor, action: 'line.assigned', after }),
      ],
    };
  });
}

/** Takes a line from a client. Resolves to false if that client does not have it. */
export async function unassignLine(
  serviceLineNumber: string,
  { clientId, name: clientName }: Client,
  actor: Actor,
  { effectiveAt, notes }: { effectiveAt?: string; notes?: string } = {},
): Promise<boolean> {
  let hadLine = false;
  await changeLine(serviceLineNumber, (line) => {
    const open = line.assignments.at(-1);
    hadLine = line.clientId === clientId;
    if (!hadLine || !open) return null;
    const asked = pastTime('effectiveAt', effectiveAt, Date.now());
    const ended = { ...open, to: afterLastChange(asked, open.from) };
    checkPeriod(ended, {}, EFFECTIVE_AT);

    const change = { before: { clientId, clientName, from: open.from }, after: { to: ended.to } };
    return {
      line: { ...line, clientId: null, assignments: line.assignments.with(-1, ended) },
      writes: [lineAudit(line, { actor, action: 'line.unassigned', ...change, notes })],
    };
  });
  return hadLine;
}

interface AssignmentRef {
  serviceLineNumber: string;
  assignmentId: string;
}

async function locate(line: Line, assignmentId: string) {
  const position = line.assignments.findIndex((each) => each.assignmentId === assignmentId);
  const assignment = line.assignments[position];
  if (!assignment) throw notFound('Assignment');
  const before = { ...assignment, clientName: await findClientName(assignment.clientId) };
  return { position, assignment, before };
}

export function correctAssignment(
  { serviceLineNumber, assignmentId, ...dates }: AssignmentRef & { from?: string; to?: string },
  actor: Actor,
): Promise<Line> {
  return changeLine(serviceLineNumber, async (line) => {
    const { position, assignment, before } = await locate(line, assignmentId);
    if (dates.to && assignment.to === null) {
      throw conflict('This assignment has not ended. Unassign the line to end it');
    }
    const from = dates.from ? pastTime('from', dates.from, Date.now()) : assignment.from;
    const to = dates.to ? pastTime('to', dates.to, Date.now()) : assignment.to;
    if (from === assignment.from && to === assignment.to) return null;

    const corrected = { ...assignment, from, to };
    const { assignments } = line;
    checkPeriod(corrected, {
      previous: assignments[position - 1],
      next: assignments[position + 1],
    });
    const action = 'line.assignment_corrected';
    return {
      line: { ...line, assignments: assignments.with(position, corrected) },
      writes: [lineAudit(line, { actor, action, before, after: { from, to } })],
    };
  });
}

/** Resolves to the client that had the line until now, whose view of it may have changed. */
export async function voidAssignment(
  { serviceLineNumber, assignmentId }: AssignmentRef,
  actor: Actor,
): Promise<string | null> {
  let holder: string | null = null;
  await changeLine(serviceLineNumber, async (line) => {
    const { position, assignment, before } = await locate(line, assignmentId);
    holder = line.clientId;
    const clientId = assignment.to === null ? null : line.clientId;
    const assignments = line.assignments.toSpliced(position, 1);
    const voidedEarlier = (line.voidedClientIds ?? []).filter((id) => id !== assignment.clientId);
    const voidedClientIds = [...voidedEarlier.slice(-1), assignment.clientId];
    return {
      line: { ...line, clientId, assignments, voidedClientIds },
      writes: [lineAudit(line, { actor, action: 'line.assignment_voided', before })],
    };
  });
  return holder;
}

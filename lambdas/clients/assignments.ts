import { randomUUID } from 'node:crypto';
import { conflict, invalidField } from '#shared/api/errors';
import type { Client } from '#shared/clients/contracts';
import { toIso } from '#shared/time/durations';
import { auditWrite, type Actor } from '../audit/audit-log';
import type { Line } from '../fleet/line';
import { changeLine } from '../fleet/line-store';
import { clientExistsCheck } from './client-store';

/** Gives an unassigned line to a client. Of several simultaneous attempts, one wins. */
export function assignLine(
  serviceLineNumber: string,
  client: Client,
  actor: Actor,
  effectiveAt?: string,
): Promise<Line> {
  return changeLine(serviceLineNumber, (line) => {
    if (line.clientId) throw conflict('This service line is already assigned to a client');
    const from = toIso(effectiveAt ? Date.parse(effectiveAt) : Date.now());
    const freeSince = line.assignments.at(-1)?.to;
    if (from > toIso(Date.now())) {
      throw invalidField('effectiveAt', 'The effective date cannot be in the future');
    }
    if (freeSince && from < freeSince) {
      throw invalidField('effectiveAt', `This line had another client until ${freeSince}`);
    }

    const { clientId } = client;
    const assignment = { assignmentId: randomUUID(), clientId, from, to: null };
    const audit = auditWrite({
      actor,
      action: 'line.assigned',
      subject: { type: 'line', id: serviceLineNumber },
      accountNumber: line.accountNumber,
      after: { clientId, clientName: client.name, from, isFirst: line.assignments.length === 0 },
    });
    return {
      line: { ...line, clientId, assignments: [...line.assignments, assignment] },
      writes: [clientExistsCheck(clientId), audit],
    };
  });
}

import * as z from 'zod';
import { conflict } from '#shared/api/errors';
import type { AuditVerb } from '#shared/audit/actions';
import { DEFAULT_RULES, progressSchema, rulesSchema, type Rules } from '#shared/suspension/rules';
import { auditWrite, type Actor } from '../audit/audit-log';
import { eventWrite } from '../events/outbox';
import type { Line } from '../lines/line';
import { commit, type Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { announce } from '../platform/events';
import { IS_NEW } from '../platform/tables';

export const suspensionRules = defineEntity({
  name: 'Suspension rules',
  pk: 'SUSPENSION_RULES',
  sk: 'RULES',
  schema: rulesSchema,
  bound: 'At most 200 holidays',
});

export async function readRules(): Promise<Rules> {
  return (await suspensionRules.get({})) ?? DEFAULT_RULES;
}

const caseSchema = progressSchema.extend({
  caseId: z.string(),
  clientId: z.string(),
  version: z.int(),
  warnedOn: z.string().nullable(),
  isWarnedByMail: z.boolean(),
  approvedLines: z.array(z.string()),
  problem: z.string().nullable(),
});
export type Case = z.infer<typeof caseSchema>;

/** From the warning until payment. A suspended line whose case has gone is restored. */
export const cases = defineEntity({
  name: "Client's suspension case",
  pk: 'SUSPENSION_CASES',
  sk: '{clientId}',
  schema: caseSchema,
  bound: 'At most 1,000 invoice ids and 10,000 line numbers',
});

export const CASE_CHANGED = 'This suspension has changed or ended. Look at it again.';

function unchanged({ caseId, version }: Case) {
  const condition = '#caseId = :caseId AND #version = :version';
  return { condition, values: { caseId, version }, orElse: conflict(CASE_CHANGED) };
}

export function caseUnchangedCheck(stored: Case): Write {
  return cases.toCheck(stored, unchanged(stored));
}

export function caseAudit(
  { clientId, caseId }: Case,
  actor: Actor,
  verb: AuditVerb<'suspension'>,
  facts: Record<string, unknown> = {},
): Write {
  const subject = { type: 'client', id: clientId };
  return auditWrite({ actor, action: `suspension.${verb}`, subject, after: { caseId, ...facts } });
}

async function save({ clientId }: Case, writes: Write[]): Promise<void> {
  await commit(writes);
  await announce(['suspensions', 'alerts'], { clientIds: [clientId] });
}

export function insertCase(opened: Case, writes: Write[]): Promise<void> {
  const isNew = { condition: IS_NEW, orElse: conflict(CASE_CHANGED) };
  return save(opened, [cases.toPut(opened, isNew), ...writes]);
}

function envelopeOf({ clientId }: Case) {
  return { subject: { type: 'client', id: clientId }, clientId } as const;
}

function warningEvents(before: Case, after: Case): Write[] {
  const { caseId, warnedOn, cutFrom } = after;
  if (!warnedOn || warnedOn === before.warnedOn) return [];
  const data = { caseId, cutFrom };
  return [eventWrite({ ...envelopeOf(after), type: 'suspension.warned', data })];
}

/** A case that ends before its warning was never announced. */
function endingEvents(ended: Case): Write[] {
  if (!ended.warnedOn) return [];
  const data = { caseId: ended.caseId };
  return [eventWrite({ ...envelopeOf(ended), type: 'suspension.ended', data })];
}

/** This and `closeCase` fail with a conflict if the case has changed since it was read. */
export async function changeCase(stored: Case, fields: Partial<Case>, writes: Write[] = []) {
  const changes = { ...fields, version: stored.version + 1 };
  const changed = { ...stored, ...changes };
  const events = warningEvents(stored, changed);
  await save(stored, [cases.toSet(stored, changes, unchanged(stored)), ...writes, ...events]);
  return changed;
}

export function closeCase(stored: Case, writes: Write[]): Promise<void> {
  return save(stored, [
    cases.toDelete(stored, unchanged(stored)),
    ...writes,
    ...endingEvents(stored),
  ]);
}

export function approve(stored: Case, lines: Line[], actor: Actor): Promise<Case> {
  const approvedLines = lines.map((line) => line.serviceLineNumber);
  const audit = caseAudit(stored, actor, 'approved', { lineCount: lines.length });
  return changeCase(stored, { approvedBy: actor.name, approvedLines }, [audit]);
}

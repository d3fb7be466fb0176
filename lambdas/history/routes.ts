import { invalidField } from '#shared/api/errors';
import { hasWords, searchableText, wordsOf } from '#shared/api/search';
import { listAuditLog, listLineHistory, type AuditRow } from '#shared/audit/contracts';
import {
  ASSIGNMENT_ACTIONS,
  isHistoryAction,
  SUBSCRIPTION_ACTIONS,
} from '#shared/audit/history-actions';
import { normaliseLineNumber } from '#shared/fleet/ids';
import { loadFleet } from '../lines/read-model';
import { route } from '../platform/route';
import { listProfiles } from '../users/profile-store';
import { describeEvent } from './describe-event';
import { LINE_HISTORY, logOf, readLog, WHOLE_LOG } from '../audit/read-log';

function valuesIn(value: unknown): string[] {
  if (value === null || value === undefined) return [];
  return typeof value === 'object' ? Object.values(value).flatMap(valuesIn) : [String(value)];
}

function textOf({ id: _id, at: _at, result: _result, ...searched }: AuditRow): string {
  return searchableText(valuesIn(searched));
}

/** A row names a user by id and name, so an e-mail address is looked up. */
async function emailsOfUsers(): Promise<Map<string | null, string>> {
  const profiles = await listProfiles();
  return new Map(profiles.map(({ userId, email }) => [userId, searchableText([email])]));
}

export const historyRoutes = [
  route(listAuditLog, async ({ search, subjectType, subjectId, result, ...page }) => {
    if (page.from && page.to && page.to < page.from) {
      throw invalidField('to', 'The last day cannot be before the first');
    }
    const words = wordsOf(search);
    const emails = words.length > 0 ? await emailsOfUsers() : null;
    const emailOf = (userId: string | null) => emails?.get(userId) ?? '';
    const isFound = (row: AuditRow) =>
      hasWords(words, textOf(row), emailOf(row.actor.userId), emailOf(row.subject.id));
    const isWanted = (row: AuditRow) =>
      (!result || row.result === result) &&
      (!subjectType || row.subject.type === subjectType) &&
      (!subjectId || row.subject.id === subjectId) &&
      (words.length === 0 || isFound(row));
    const view = subjectType && subjectId ? logOf(subjectType, subjectId) : WHOLE_LOG;
    const { clients } = await loadFleet();
    const named = (row: AuditRow) => ({ ...row, clientName: clients.get(row.subject.id)?.name });
    return readLog(view, { ...page, pick: (row) => (isWanted(row) ? named(row) : null) });
  }),

  route(listLineHistory, async ({ search, events, subscription, ...page }) => {
    const subscriptionActions = subscription === 'all' ? SUBSCRIPTION_ACTIONS : [subscription];
    const actions = [
      ...(events === 'subscriptions' ? [] : ASSIGNMENT_ACTIONS),
      ...(events === 'assignments' ? [] : subscriptionActions),
    ];
    const needle = normaliseLineNumber(search);
    const { lines, linesByNumber } = await loadFleet();
    const [match, another] = lines.filter((line) => line.serviceLineNumber.includes(needle));
    // One line's own index reaches its oldest event without reading past the other lines'.
    const isOneLine = needle && match && !another;
    const view = isOneLine ? logOf('line', match.serviceLineNumber) : LINE_HISTORY;

    const pick = (row: AuditRow) => {
      const { id, at, action, result, subject } = row;
      if (!isHistoryAction(action) || !actions.includes(action)) return null;
      if (!subject.id.includes(needle)) return null;
      const [label, description] = describeEvent(action, row);
      return {
        id,
        at,
        action,
        result,
        label,
        description,
        serviceLineNumber: subject.id,
        nickname: linesByNumber.get(subject.id)?.nickname ?? null,
        actorName: row.actor.name,
        notes: [row.notes, row.error].filter(Boolean).join('\n') || null,
      };
    };
    return readLog(view, { ...page, pick });
  }),
];

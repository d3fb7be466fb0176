import { givenLevel } from '#shared/access/permissions';
import type { AuditRow } from '#shared/audit/contracts';
import { unassignUser } from '#shared/clients/contracts';
import * as contracts from '#shared/team/contracts';
import { activityOf, readLog } from '../audit/read-log';
import { clientRoute } from '../clients/client-route';
import { loadFleet } from '../lines/read-model';
import { announce } from '../platform/events';
import { hasMailSender } from '../platform/mail-sender';
import { usersOf } from '../users/client-users';
import { describeActivity } from './describe-activity';
import { invitationRoutes, stillStands } from './invitation-routes';
import { invitations } from './invitation-store';
import { removeFromTeam, setLevel, unassignMember } from './members';
import { readChoices, saveChoice } from './notice-choices';

function announceChange(clientId: string, userId: string): Promise<void> {
  return announce(['users', 'clients', 'lines'], { clientIds: [clientId], userIds: [userId] });
}

export const teamRoutes = [
  ...invitationRoutes,

  clientRoute(contracts.getTeam, async ({ clientId, name }) => {
    const [users, sent] = await Promise.all([usersOf(clientId), invitations.query({ clientId })]);
    const unanswered = sent.filter(({ email }) => !users.some((user) => user.email === email));
    const standing = await Promise.all(unanswered.map(stillStands));
    return {
      clientName: name,
      members: users.map((user) => ({ ...user, level: givenLevel(user, clientId) })),
      invitations: unanswered.filter((_, position) => standing[position]),
    };
  }),

  clientRoute(contracts.setMemberLevel, async (client, { userId, level }, caller) => {
    await setLevel(client, userId, level, caller);
    await announceChange(client.clientId, userId);
    return {};
  }),

  clientRoute(contracts.removeMember, async (client, { userId }, caller) => {
    await removeFromTeam(client, userId, caller);
    await announceChange(client.clientId, userId);
    return {};
  }),

  clientRoute(unassignUser, async (client, { userId }, caller) => {
    await unassignMember(client, userId, caller);
    await announceChange(client.clientId, userId);
    return {};
  }),

  clientRoute(contracts.listNoticeChoices, async ({ clientId }) => ({
    items: await readChoices(clientId),
    canSendMail: hasMailSender(),
  })),

  clientRoute(contracts.setNoticeChoice, async ({ clientId }, choice, caller) => {
    await saveChoice(clientId, choice, caller);
    return {};
  }),

  clientRoute(contracts.listActivity, async ({ clientId }, { limit, cursor }) => {
    const { linesByNumber } = await loadFleet();
    // A line that has changed hands may carry its new client's name for it.
    const siteName = (serviceLineNumber: string) => {
      const line = linesByNumber.get(serviceLineNumber);
      return (line?.clientId === clientId && line.nickname) || serviceLineNumber;
    };
    const pick = (row: AuditRow) => {
      const { id, at, result, actor } = row;
      const text = describeActivity(row);
      const number = actor.actingOn?.serviceLineNumber;
      if (!text) return null;
      return { id, at, result, text, by: actor.name, site: number ? siteName(number) : null };
    };
    return readLog(activityOf(clientId), { limit, cursor, pick });
  }),
];

import { isStaff, type Level } from '#shared/access/permissions';
import {
  checkMayGive,
  requireUser,
  seesAllClients,
  type Principal,
} from '#shared/access/principal';
import { conflict } from '#shared/api/errors';
import { sortBy } from '#shared/api/lists';
import type { Client } from '#shared/clients/contracts';
import { INVITATION_DAYS, inviteToTeam } from '#shared/team/contracts';
import { DAY, toIso } from '#shared/time/durations';
import { LEVEL_NAMES, type Profile } from '#shared/users/contracts';
import { actorOf, auditWrite } from '../audit/audit-log';
import { clientRoute } from '../clients/client-route';
import { clientExistsCheck } from '../clients/client-store';
import { commit } from '../platform/dynamo';
import { announce } from '../platform/events';
import { log } from '../platform/log';
import { canSendMail, sendMail } from '../platform/mail';
import { setting } from '../platform/settings';
import { assignUser, usersWhere } from '../users/client-users';
import { invite } from '../users/invite';
import { resendTemporaryPassword, signInOf } from '../users/user-pool';
import { countInvitation, invitations } from './invitation-store';

interface Guest {
  client: Client;
  email: string;
  level: Level;
  /** Null if the address is new to the portal. */
  user: Profile | null;
}

/** The newest, as a user who deleted their sign-in and signed up again has two profiles. */
async function findByEmail(email: string): Promise<Profile | null> {
  const found = await usersWhere((profile) => profile.email.toLowerCase() === email);
  return sortBy(found, (profile) => profile.createdAt).at(-1) ?? null;
}

const NEW_CLIENT_USER = { fullName: null, role: 'client', viewOnly: false } as const;

async function addAtOnce({ client, email, level, user }: Guest, caller: Principal) {
  const { clientId } = client;
  if (user) {
    await assignUser(user.userId, client, level, actorOf(caller));
  } else {
    const access = { clientIds: [clientId], levels: { [clientId]: level } };
    await invite({ ...NEW_CLIENT_USER, email, ...access }, actorOf(caller));
  }
  await invitations.delete({ clientId, email });
}

async function tellKnownUser({ client, email, level }: Guest, user: Profile, inviter: Profile) {
  if (!user.enabled || isStaff(user.role)) return;
  // A new password ends the last one, which must not cost anyone the way in to another client.
  if (user.clientIds.length === 0 && (await signInOf(user.userId)).state === 'invited') {
    return resendTemporaryPassword(email);
  }
  if (!canSendMail()) return;
  await sendMail({
    to: email,
    subject: `${setting('BRAND_NAME')} Portal: you are invited to ${client.name}`,
    text: [
      `${inviter.email} invites you to ${client.name} as ${LEVEL_NAMES[level]}.`,
      `Sign in within ${INVITATION_DAYS} days to accept or decline: ${setting('APP_ORIGIN')}`,
    ].join('\n\n'),
  });
}

/** Whatever the address is to the portal, the manager sees the same: an open invitation. */
async function askToJoin(guest: Guest, caller: Principal): Promise<void> {
  const { email, level, user } = guest;
  const { clientId, name: clientName } = guest.client;
  const inviter = requireUser(caller);
  await countInvitation(clientId);
  const expiresAt = toIso(Date.now() + INVITATION_DAYS * DAY);
  const from = { inviterId: inviter.userId, invitedBy: inviter.email };
  const writes = [
    clientExistsCheck(clientId),
    invitations.toPut({ clientId, email, level, expiresAt, ...from }),
    auditWrite({
      actor: actorOf(caller),
      action: 'invitation.sent',
      subject: { type: 'client', id: clientId },
      after: { email, level, clientName },
    }),
  ];
  if (!user) {
    await invite({ ...NEW_CLIENT_USER, email, clientIds: [] }, actorOf(caller), writes);
    return;
  }
  await commit(writes);
  await tellKnownUser(guest, user, inviter).catch((error: unknown) => {
    log.warn('An invitation was not e-mailed, and shows at sign-in', { error });
  });
}

/** Served by the function that may create Cognito users. */
export const inviteRoutes = [
  clientRoute(inviteToTeam, async (client, { clientId, email, level }, caller) => {
    checkMayGive(caller, level, clientId);
    const user = await findByEmail(email);
    if (user?.clientIds.includes(clientId)) {
      const message = 'This person is already in the team';
      throw conflict(message, { email: message });
    }
    const isByStaff = seesAllClients(caller);
    await (isByStaff ? addAtOnce : askToJoin)({ client, email, level, user }, caller);
    const userIds = user ? [user.userId] : [];
    await announce(['users', 'clients', 'lines'], { clientIds: [clientId], userIds });
    return { state: isByStaff ? ('added' as const) : ('invited' as const) };
  }),
];

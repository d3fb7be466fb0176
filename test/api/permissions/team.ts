import { randomUUID } from 'node:crypto';
import { assignUser } from '#shared/clients/contracts';
import { getTeam, inviteToTeam } from '#shared/team/contracts';

const ofClient = ({ clientId }) => ({ clientId });
const newGuest = ({ clientId }) => ({ clientId, email: `${randomUUID()}@example.com` });

async function aMember(fixture) {
  const { portal, clientId } = fixture;
  fixture.member ??= await portal.addUser('member@example.com', 'client');
  const { userId } = fixture.member;
  const { members } = await portal.admin(getTeam, { clientId });
  if (!members.some((each) => each.userId === userId)) {
    await portal.admin(assignUser, { clientId, userId });
  }
  return { clientId, userId };
}

async function anInvitation({ portal, clientId }) {
  const guest = { clientId, email: 'guest@example.com' };
  const { invitations } = await portal.admin(getTeam, { clientId });
  if (!invitations.some(({ email }) => email === guest.email)) {
    await portal.as('manager@example.com')(inviteToTeam, guest);
  }
  return guest;
}

export const rows = {
  getTeam: ['own-team', ofClient],
  inviteToTeam: ['own-team', newGuest],
  withdrawInvitation: ['own-team', anInvitation],
  setMemberLevel: [
    'own-team',
    async (fixture) => ({ ...(await aMember(fixture)), level: 'viewer' }),
  ],
  removeMember: ['own-team', aMember],
  listNoticeChoices: ['own-team', ofClient],
  setNoticeChoice: [
    'own-team',
    ({ clientId }) => ({
      clientId,
      address: 'owner@example.com',
      kinds: ['offline'],
      offlineMinutes: 10,
    }),
  ],
  listActivity: ['own-team', ofClient],
  listOwnInvitations: ['signed-in'],
  answerInvitation: ['signed-in', ({ clientId }) => ({ clientId, accept: false })],
};

import { inviteUser } from '#shared/users/contracts';

let count = 0;
const invitation = () => ({ email: `invited-${++count}@example.com`, role: 'client' });

async function someUser(fixture) {
  fixture.invited ??= await fixture.portal.admin(inviteUser, invitation());
  return { userId: fixture.invited.userId };
}

export const rows = {
  getMe: ['signed-in'],
  endSession: ['signed-in'],
  listUsers: ['admin'],
  inviteUser: ['admin', invitation],
  updateUser: ['admin', async (fixture) => ({ ...(await someUser(fixture)), role: 'tech_admin' })],
  setGrants: [
    'admin',
    async ({ portal }) => {
      const { userId } = await portal.admin(inviteUser, { ...invitation(), role: 'tech_admin' });
      return { userId, grants: ['finance'] };
    },
  ],
  resendInvitation: ['admin', someUser],
  resetAuthenticator: ['admin', someUser],
};

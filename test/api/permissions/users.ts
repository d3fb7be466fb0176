import { inviteUser } from '#shared/users/contracts';

let count = 0;
let invited;
const invitation = () => ({ email: `invited-${++count}@example.com`, role: 'client' });

async function someUser({ portal }) {
  invited ??= await portal.admin(inviteUser, invitation());
  return { userId: invited.userId };
}

export const rows = {
  getMe: ['signed-in'],
  listUsers: ['admin'],
  inviteUser: ['admin', invitation],
  updateUser: ['admin', async (fixture) => ({ ...(await someUser(fixture)), role: 'tech_admin' })],
  resendInvitation: ['admin', someUser],
  resetAuthenticator: ['admin', someUser],
};

import * as z from 'zod';
import { AwsError } from '../service';
import { setMfaPreference } from './own-account';
import type { Actions, Pool } from './pool';
import type { Wording } from './triggers';
import { attributesOf, describeUser } from './user-store';

const named = z.object({ Username: z.string(), MessageAction: z.literal('RESEND').optional() });

/** The actions that need an IAM grant. */
export function adminActions({ users, triggers }: Pool, invitation: Wording): Actions {
  const userOf = (input: unknown) => users.require(named.parse(input).Username);

  const invitedUser = (input: unknown, password: string) => {
    const { Username, MessageAction } = named.parse(input);
    if (!MessageAction) return users.create(Username, password, 'FORCE_CHANGE_PASSWORD');
    const user = users.require(Username);
    if (user.status !== 'FORCE_CHANGE_PASSWORD') {
      throw new AwsError('UnsupportedUserStateException', 'Resend not possible.');
    }
    users.setPassword(user, password, user.status);
    return user;
  };

  return {
    async AdminCreateUser({ input }) {
      // Cognito makes up no password in a pool that allows e-mailed codes, so the caller must.
      const password = z.object({ TemporaryPassword: z.string() }).parse(input).TemporaryPassword;
      const user = invitedUser(input, password);
      await triggers.mailCode('AdminCreateUser', user, password, invitation);
      return { User: { Username: user.sub, Attributes: attributesOf(user) } };
    },
    AdminGetUser: ({ input }) => describeUser(userOf(input)),
    AdminDeleteUser: ({ input }) => users.remove(userOf(input)),
    AdminEnableUser: ({ input }) => users.update(userOf(input), { enabled: true }),
    AdminDisableUser: ({ input }) => users.update(userOf(input), { enabled: false, sessions: {} }),
    AdminUserGlobalSignOut: ({ input }) => users.update(userOf(input), { sessions: {} }),
    AdminSetUserMFAPreference: ({ input }) => setMfaPreference(users, userOf(input), input),
  };
}

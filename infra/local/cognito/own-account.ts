import { Secret } from 'otpauth';
import * as z from 'zod';
import { AwsError } from '../service';
import { checkWritable } from './attributes';
import { isAuthenticatorCode } from './codes';
import type { Actions, Pool } from './pool';
import { describeUser, wrongPassword, type User, type UserStore } from './user-store';

const preferenceSchema = z.object({ SoftwareTokenMfaSettings: z.object({ Enabled: z.boolean() }) });

export function setMfaPreference(users: UserStore, user: User, input: unknown): void {
  const { Enabled } = preferenceSchema.parse(input).SoftwareTokenMfaSettings;
  if (Enabled && !user.totpSecret) {
    throw new AwsError('InvalidParameterException', 'User has not verified software token mfa');
  }
  users.update(user, { usesTotp: Enabled });
}

/** What a signed-in user does with their access token. */
export function ownAccountActions(pool: Pool): Actions {
  const { users, tokens, now } = pool;
  const asUser =
    (act: (user: User, input: unknown) => unknown) =>
    async ({ input }: { input: unknown }) => {
      const { AccessToken } = z.object({ AccessToken: z.string() }).parse(input);
      return act(await tokens.ownerOf(AccessToken), input);
    };

  return {
    GetUser: asUser(describeUser),
    DeleteUser: asUser((user) => users.remove(user)),
    UpdateUserAttributes: asUser((_, input) => checkWritable(pool, input)),
    GlobalSignOut: asUser((user) => users.update(user, { sessions: {} })),
    SetUserMFAPreference: asUser((user, input) => setMfaPreference(users, user, input)),

    ChangePassword: asUser((user, input) => {
      const given = z
        .object({ PreviousPassword: z.string(), ProposedPassword: z.string() })
        .parse(input);
      if (!users.hasPassword(user, given.PreviousPassword)) throw wrongPassword();
      users.setPassword(user, given.ProposedPassword);
    }),

    AssociateSoftwareToken: asUser((user) => {
      const SecretCode = new Secret({ size: 32 }).base32;
      users.update(user, { offeredTotpSecret: SecretCode });
      return { SecretCode };
    }),

    VerifySoftwareToken: asUser((user, input) => {
      const { UserCode } = z.object({ UserCode: z.string() }).parse(input);
      const secret = user.offeredTotpSecret;
      if (!secret || !isAuthenticatorCode(secret, UserCode, now())) {
        throw new AwsError('EnableSoftwareTokenMFAException', 'Code mismatch');
      }
      users.update(user, { totpSecret: secret, offeredTotpSecret: null });
      return { Status: 'SUCCESS' };
    }),
  };
}

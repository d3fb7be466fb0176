import type { PostConfirmationTriggerEvent } from 'aws-lambda';
import * as z from 'zod';
import { userPrincipal } from '#shared/access/principal';
import { toIso } from '#shared/time/durations';
import type { Profile } from '#shared/users/contracts';
import { actorOf, auditWrite } from '../audit/audit-log';
import { commit } from '../platform/dynamo';
import { announce } from '../platform/events';
import { findProfile, newProfileWrite } from '../users/profile-store';
import { directoryChangedWrite } from '../users/user-directory';

const attributesSchema = z.object({ sub: z.string(), email: z.string().toLowerCase() });

/** Whoever signs up is a client user with no clients, whatever else they sent. */
export async function createOwnProfile({ request }: PostConfirmationTriggerEvent): Promise<void> {
  const { sub: userId, email } = attributesSchema.parse(request.userAttributes);
  if (await findProfile(userId)) return;
  const profile: Profile = {
    userId,
    email,
    fullName: null,
    role: 'client',
    enabled: true,
    viewOnly: false,
    clientIds: [],
    createdAt: toIso(Date.now()),
  };
  await commit([
    newProfileWrite(profile),
    directoryChangedWrite(),
    auditWrite({
      actor: actorOf(userPrincipal(profile)),
      action: 'user.signed_up',
      subject: { type: 'user', id: userId },
      after: { email, role: profile.role },
    }),
  ]);
  await announce(['users']);
}

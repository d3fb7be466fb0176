import type { Principal } from '#shared/access/principal';
import { conflict, invalidField } from '#shared/api/errors';
import { sortBy } from '#shared/api/lists';
import { DEFAULT_OFFLINE_MINUTES } from '#shared/notices/contracts';
import { CLIENT_NOTICE_KINDS, type NoticeChoice } from '#shared/team/contracts';
import { addRecipient, editRecipient, removeRecipient } from '../notices/change-recipient';
import { findRecipient, recipientIdOf, recipientsOf } from '../recipients/recipient-store';
import { hasMailSender } from '../platform/mail-sender';
import { usersOf } from '../users/client-users';

async function addressesOfMembers(clientId: string): Promise<string[]> {
  return (await usersOf(clientId)).map(({ email }) => email.toLowerCase());
}

export async function readChoices(clientId: string): Promise<NoticeChoice[]> {
  const [members, all] = await Promise.all([addressesOfMembers(clientId), recipientsOf(clientId)]);
  const recipients = all.filter((each) => each.channel === 'email');
  const addresses = new Set([...members, ...recipients.map(({ address }) => address)]);
  return sortBy([...addresses], (address) => address).map((address) => {
    const recipient = recipients.find((each) => each.address === address);
    return {
      address,
      isMember: members.includes(address),
      kinds: CLIENT_NOTICE_KINDS.options.filter((kind) => recipient?.kinds.includes(kind)),
      offlineMinutes: recipient?.offlineMinutes ?? DEFAULT_OFFLINE_MINUTES,
    };
  });
}

export async function saveChoice(
  clientId: string,
  { address, kinds, offlineMinutes }: Omit<NoticeChoice, 'isMember'>,
  caller: Principal,
): Promise<void> {
  const before = await findRecipient(recipientIdOf({ address, clientId }));
  if (before) {
    if (kinds.length === 0) await removeRecipient(caller, before);
    else await editRecipient(caller, before, { kinds, offlineMinutes });
    return;
  }
  if (kinds.length === 0) return;
  // Only to those who have agreed to join, so that a manager cannot have the portal mail strangers.
  if (!(await addressesOfMembers(clientId)).includes(address)) {
    throw invalidField('address', 'This address is not in the team');
  }
  if (!hasMailSender()) throw conflict('Your provider has not set up e-mail');
  await addRecipient(caller, { channel: 'email', address, clientId, kinds, offlineMinutes });
}

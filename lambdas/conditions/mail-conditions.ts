import { DAY, toIso } from '#shared/time/durations';
import { findClientName } from '../clients/client-store';
import { listBouncedSince } from '../invoice-mail/mailing-store';
import { defineCondition, oncePerMoment } from './condition';

/** A client's newest bounce of the last 30 days. Sending that e-mail again ends it sooner. */
const readBounces = oncePerMoment(async () => {
  const bounced = await listBouncedSince(toIso(Date.now() - 30 * DAY));
  const newest = new Map(bounced.map((mailing) => [mailing.clientId, mailing]));
  return Promise.all(
    [...newest.values()].map(async (each) => ({
      ...each,
      name: await findClientName(each.clientId),
    })),
  );
});

export const mailBounced = defineCondition({
  kind: 'mail_bounced',
  isForClients: false,
  permission: 'billing:read',
  row: {
    label: 'Billing E-mail Bounced',
    severity: 'warn',
    action: () => ({ label: 'Open E-mails', to: '/billing/mail' }),
  },
  read: readBounces,
  find: (bounces) =>
    bounces.map(({ clientId, name, subject, problem, at }) => ({
      about: { subject: { type: 'client', id: clientId, name }, clientId, serviceLineNumber: null },
      detail: `${subject}: ${problem}`,
      since: Date.parse(at),
    })),
});

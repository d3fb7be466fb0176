import * as z from 'zod';
import type { Mailing } from '#shared/invoice-mail/mailing';
import { announce } from '../platform/events';
import { mailings } from './mailing-store';

const recipientSchema = z.object({
  emailAddress: z.string(),
  diagnosticCode: z.string().optional(),
});

const mailEventSchema = z.object({
  eventType: z.string(),
  mail: z.object({ tags: z.record(z.string(), z.array(z.string())).default({}) }),
  bounce: z
    .object({ bounceType: z.string(), bouncedRecipients: z.array(recipientSchema) })
    .optional(),
  complaint: z.object({ complainedRecipients: z.array(recipientSchema) }).optional(),
});
type MailEvent = z.infer<typeof mailEventSchema>;

const MAX_DIAGNOSIS = 200;

function problemsIn({ eventType, bounce, complaint }: MailEvent): string[] {
  if (eventType === 'Reject') return ['Amazon SES found a virus in it, and did not deliver it.'];
  if (complaint) {
    return complaint.complainedRecipients.map((each) => `${each.emailAddress} marked it as spam.`);
  }
  const verb = bounce?.bounceType === 'Permanent' ? 'refused it' : 'could not take it';
  return (bounce?.bouncedRecipients ?? []).map(({ emailAddress, diagnosticCode }) => {
    const diagnosis = diagnosticCode
      ? ` (${diagnosticCode.replace(/\s+/g, ' ').slice(0, MAX_DIAGNOSIS)})`
      : '';
    return `${emailAddress} ${verb}${diagnosis}.`;
  });
}

/** What an event changes, or null. Events come in any order, perhaps twice, and per recipient. */
export function changeFrom(
  event: MailEvent,
  { status, problem }: Pick<Mailing, 'status' | 'problem'>,
): Pick<Mailing, 'status' | 'problem'> | null {
  const known = status === 'bounced' && problem ? problem.split('\n') : [];
  const added = problemsIn(event).filter((each) => !known.includes(each));
  if (added.length > 0) return { status: 'bounced', problem: [...known, ...added].join('\n') };
  if (status === 'bounced' || status === 'delivered') return null;
  if (event.eventType === 'Delivery') return { status: 'delivered', problem: null };
  const confirms = event.eventType === 'Send' && status !== 'sent';
  return confirms ? { status: 'sent', problem: null } : null;
}

/** The account's default bus also carries events about mail that is not ours, which are dropped. */
export async function recordMailEvent(detail: unknown): Promise<void> {
  const event = mailEventSchema.parse(detail);
  const [mailId] = event.mail.tags.mailId ?? [];
  const [attempt] = event.mail.tags.attempt ?? [];
  if (!mailId) return;
  const mailing = await mailings.change({ mailId }, (row) => {
    const change = row?.attempt === Number(attempt) && changeFrom(event, row);
    return row && change ? { row: { ...row, ...change }, isRepeatable: true } : null;
  });
  // A month's deliveries would have every open page refetch thousands of times.
  if (mailing?.status === 'bounced') await announce(['invoice-mail', 'alerts']);
}

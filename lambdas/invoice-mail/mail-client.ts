import pMap from 'p-map';
import { messageOf } from '#shared/api/errors';
import type { AuditAction } from '#shared/audit/actions';
import { NO_ADDRESS, NO_SENDER, type Mailing } from '#shared/invoice-mail/mailing';
import { toIso } from '#shared/time/durations';
import { auditWrite, type Actor } from '../audit/audit-log';
import { requireInvoice } from '../invoices/invoice-store';
import { readOrganisation } from '../organisation/organisation-store';
import { findBillingProfile } from '../organisation/billing-profile-store';
import { invoicePdf, type NamedFile } from '../pdf/pdf-files';
import { log } from '../platform/log';
import { canSendMail } from '../platform/mail';
import { findMailing, mailIdOf, mailings, type StoredMailing } from './mailing-store';
import { sendLetter, wasRefused, type Letter } from './ses';

export interface ClientMail {
  /** Names this e-mail among all others, for good. */
  key: string;
  clientId: string;
  subject: string;
  text: string;
  /** Invoices and credit notes whose PDFs are attached. */
  invoiceIds?: string[];
  /** Other attachments, made only if the e-mail is still to be sent. */
  files?(): Promise<NamedFile[]>;
  /** In place of the client's billing addresses. */
  to?: string[];
  actor: Actor;
  action?: AuditAction;
  document?: StoredMailing['document'];
  /** The attempt that a person has seen, and has asked to follow with another. */
  againAfter?: number;
}

/** `isRepeat` says that this call sent nothing, and describes an earlier one. */
type MailResult = Pick<Mailing, 'status' | 'problem' | 'at'> & { isRepeat: boolean };
type Verdict = Pick<Mailing, 'status' | 'problem'>;

const UNCONFIRMED: Verdict = {
  status: 'unconfirmed',
  problem: 'Amazon SES has not confirmed it, so it may or may not have been sent',
};

function mayFollow(last: Mailing, { againAfter }: ClientMail): boolean {
  return last.status === 'failed' || last.attempt === againAfter;
}

function resultOf({ status, problem, at }: Mailing, isRepeat: boolean): MailResult {
  return { status, problem, at, isRepeat };
}

function notSent(problem: string): MailResult {
  return { status: 'failed', problem, at: toIso(Date.now()), isRepeat: false };
}

/** Stores the attempt as unconfirmed. Of several callers at once, one gets `isOurs`. */
async function recordAttempt(mail: ClientMail, to: string[]) {
  const { key, clientId, subject, actor, document = null } = mail;
  const mailId = mailIdOf(key);
  let isOurs = false;
  const mailing = await mailings.change({ mailId }, (last) => {
    isOurs = !last || mayFollow(last, mail);
    if (!isOurs) return null;
    const attempt = (last?.attempt ?? 0) + 1;
    const at = toIso(Date.now());
    const audit = auditWrite({
      actor,
      action: mail.action ?? 'billing_mail.attempted',
      subject: { type: 'client', id: clientId },
      after: { subject, to, attempt },
    });
    const row = { mailId, clientId, subject, document, to, attempt, at, ...UNCONFIRMED };
    return { row, writes: [audit] };
  });
  if (!mailing) throw new Error(`The e-mail ${mailId} could be neither stored nor found`);
  return { mailing, isOurs };
}

async function send(letter: Letter): Promise<Verdict> {
  try {
    await sendLetter(letter);
    return { status: 'sent', problem: null };
  } catch (error) {
    log.warn('SES did not confirm an e-mail', { error, ...letter.tags });
    if (!wasRefused(error)) return UNCONFIRMED;
    return { status: 'failed', problem: `Amazon SES refused it: ${messageOf(error)}` };
  }
}

/** An event from SES may have come first, and then knows more. */
async function recordVerdict(ours: StoredMailing, verdict: Verdict): Promise<Mailing> {
  const stored = await mailings.change(ours, (row) =>
    row?.attempt === ours.attempt && row.status === 'unconfirmed'
      ? { row: { ...row, ...verdict }, isRepeatable: true }
      : null,
  );
  return stored ?? ours;
}

/**
 * Sends one message to all of a client's billing addresses, at most once for its key. Only a key
 * whose e-mail certainly did not leave is tried again. For the jobs function, which may use SES.
 */
export async function mailClientOnce(mail: ClientMail): Promise<MailResult> {
  const { key, clientId, subject, text, invoiceIds = [] } = mail;
  const last = await findMailing(key);
  if (last && !mayFollow(last, mail)) return resultOf(last, true);
  if (!canSendMail()) return notSent(NO_SENDER);
  const to = mail.to ?? (await findBillingProfile(clientId))?.billingEmails ?? [];
  if (to.length === 0) return notSent(NO_ADDRESS);

  // All that is slow or may fail comes first: a kill after the record leaves the e-mail in doubt.
  const { supportEmail: replyTo } = await readOrganisation();
  const fileOf = async (invoiceId: string) => invoicePdf(await requireInvoice(invoiceId));
  const invoices = await pMap(invoiceIds, fileOf, { concurrency: 1 });
  const files = [...invoices, ...((await mail.files?.()) ?? [])];

  const { mailing, isOurs } = await recordAttempt(mail, to);
  if (!isOurs) return resultOf(mailing, true);
  const tags = { mailId: mailing.mailId, attempt: String(mailing.attempt) };
  const verdict = await send({ to, replyTo, subject, text, files, tags });
  return resultOf(await recordVerdict(mailing, verdict), false);
}

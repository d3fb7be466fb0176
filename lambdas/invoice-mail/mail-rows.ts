import { mailGroupSchema, type MailGroup, type MailRow } from '#shared/invoice-mail/contracts';
import type { Mailing } from '#shared/invoice-mail/mailing';
import { sortBy } from '#shared/api/lists';
import { loadLedgers } from '../ledger/all-ledgers';
import { loadBillingProfiles } from '../organisation/billing-profile-store';
import { organisationToday } from '../organisation/organisation-store';
import { listMonthMailings } from './mailing-store';

/** An older document was dealt with some other way, and Send All must not surprise its client. */
const MONTHS_BACK = [0, 1, 2];

function monthBefore(date: string, months: number): string {
  const first = new Date(`${date.slice(0, 7)}-01`);
  first.setUTCMonth(first.getUTCMonth() - months);
  return first.toISOString().slice(0, 7);
}

function groupOf(mailing: Mailing | null, hasAddress: boolean): MailGroup {
  if (!mailing || mailing.status === 'failed') return hasAddress ? 'ready' : 'no_address';
  return mailing.status === 'sent' || mailing.status === 'delivered' ? 'sent' : 'problem';
}

/** Recent documents, those that need a person first. It reads an index, so it may lag a send. */
export async function listMailRows(): Promise<MailRow[]> {
  const today = await organisationToday();
  const months = MONTHS_BACK.map((back) => monthBefore(today, back));
  const [ledgers, profiles, byMonth] = await Promise.all([
    loadLedgers(),
    loadBillingProfiles(),
    Promise.all(months.map(listMonthMailings)),
  ]);
  const mailings = new Map(byMonth.flat().map((each) => [each.document?.invoiceId, each]));

  const rows = [...ledgers.values()].flatMap(({ clientId, entries }) => {
    const { legalName: clientName = '', billingEmails = [] } = profiles.get(clientId) ?? {};
    return entries
      .filter((entry) => entry.kind === 'invoice' || entry.kind === 'credit_note')
      .filter((entry) => months.includes(entry.date.slice(0, 7)))
      .map(({ entryId: invoiceId, number, date }) => {
        const mailing = mailings.get(invoiceId) ?? null;
        const group = groupOf(mailing, billingEmails.length > 0);
        return { invoiceId, number, date, clientId, clientName, group, mailing };
      });
  });
  const newestFirst = sortBy(rows, (row) => `${row.date} ${row.number}`, 'desc');
  return sortBy(newestFirst, (row) => mailGroupSchema.options.indexOf(row.group));
}

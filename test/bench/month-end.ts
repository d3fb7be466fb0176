import { issueMonth, reviewMonth } from '#shared/invoices/contracts';
import { finaliseStatements } from '#shared/statements/contracts';
import { SECOND } from '#shared/time/durations';
import { monthOf } from '../support/statements';
import { timed } from './tally';

export const LAST_MONTH = '2027-02';

export async function closeMonth(portal, month) {
  await portal.admin(finaliseStatements, { month });
  await portal.finishJobs();
  const { finalisedBy, flagCount } = await monthOf(portal, month);
  if (!finalisedBy) throw new Error(`${month} has ${flagCount} flags, and was not closed`);
}

/** Resolves to the number of invoices. */
export async function issueInvoices(portal, month) {
  await portal.admin(issueMonth, { month, requestId: month });
  await portal.finishJobs();
  const { counts } = await portal.admin(reviewMonth, { month });
  if (counts.ready + counts.blocked > 0) throw new Error(`${month} was not invoiced whole`);
  return counts.issued;
}

export async function measureMonthEnd(portal) {
  let invoices;
  const closeMs = await timed(() => closeMonth(portal, LAST_MONTH));
  const issueMs = await timed(async () => (invoices = await issueInvoices(portal, LAST_MONTH)));
  return { closeSeconds: closeMs / SECOND, issueSeconds: issueMs / SECOND, invoices };
}

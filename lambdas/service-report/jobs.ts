import { allowsFor } from '#shared/access/permissions';
import type { Client } from '#shared/clients/contracts';
import type { Mailing } from '#shared/invoice-mail/mailing';
import { addMonths } from '#shared/statements/calendar';
import { systemActor } from '../audit/audit-log';
import { findClient } from '../clients/client-store';
import { mailClientOnce } from '../invoice-mail/mail-client';
import type { JobHandlers, RunOf } from '../jobs/job-runner';
import { readOrganisation } from '../organisation/organisation-store';
import { log } from '../platform/log';
import { setting } from '../platform/settings';
import { findProfile } from '../users/profile-store';
import { readServiceReport } from './read-report';
import { monthDueAt, readers, type Reader } from './reader-store';
import { reportCsv, reportPdf } from './report-files';
import { reportLetter } from './report-letter';

/** Runs are six hours apart, so an e-mail that cannot leave is given up after two days. */
const MOST_FAILURES = 8;

/** Null if the client had no site in the month, and so has nothing to be told. */
async function mailReport(client: Client, month: string, user: { userId: string; email: string }) {
  const { clientId, name: clientName } = client;
  const report = await readServiceReport(clientId, month);
  if (report.sites.length === 0) return null;
  const link = `${setting('APP_ORIGIN')}/service-report?client=${encodeURIComponent(clientId)}`;
  const { status } = await mailClientOnce({
    ...reportLetter(report, { clientName, seller: await readOrganisation(), link }),
    key: `service-report#${clientId}#${user.userId}#${month}`,
    clientId,
    to: [user.email],
    files: () => Promise.all([reportPdf(client, report), reportCsv(client, report)]),
    actor: systemActor('Service reports'),
    action: 'service_report.mail_attempted',
  });
  return status;
}

function afterAttempt(reader: Reader, month: string, status: Mailing['status'] | null): Reader {
  const last = status ? { month, status } : reader.last;
  const failures = reader.failures + 1;
  if (status === 'failed' && failures < MOST_FAILURES) return { ...reader, failures, last };
  return { ...reader, nextMonth: addMonths(month, 1), failures: 0, last };
}

async function serve({ clientId, userId }: Reader, month: string): Promise<void> {
  const key = { clientId, userId };
  const [reader, client, user] = await Promise.all([
    readers.get(key),
    findClient(clientId),
    findProfile(userId),
  ]);
  if (!reader) return;
  if (!client || !user?.enabled || !allowsFor(user, 'lines:read', clientId)) {
    return readers.delete(key);
  }
  const status = await mailReport(client, month, user).catch((error: unknown) => {
    log.error('A service report could not be sent', { error, clientId, month });
    return 'failed' as const;
  });
  await readers.change(
    key,
    (stored) => stored && { row: afterAttempt(stored, month, status), isRepeatable: true },
  );
}

async function sendReports({ report }: RunOf<'service-reports'>): Promise<void> {
  const month = monthDueAt(Date.now());
  const due = (await readers.query({})).filter(({ nextMonth }) => nextMonth <= month);
  for (const [done, reader] of due.entries()) {
    await report({ label: 'Sending service reports', done, total: due.length });
    await serve(reader, month);
  }
}

export const serviceReportJobs = { 'service-reports': sendReports } satisfies Partial<JobHandlers>;

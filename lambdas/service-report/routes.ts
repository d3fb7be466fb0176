import { requireUser } from '#shared/access/principal';
import { conflict } from '#shared/api/errors';
import { pageOf } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import * as contracts from '#shared/service-report/contracts';
import { addMonths } from '#shared/statements/calendar';
import { actorOf, auditWrite } from '../audit/audit-log';
import { clientRoute } from '../clients/client-route';
import { commit } from '../platform/dynamo';
import { hasMailSender } from '../platform/mail-sender';
import { readServiceReport } from './read-report';
import { monthDueAt, readers, type Reader } from './reader-store';
import { reportCsv, reportPdf } from './report-files';

function describe(reader: Reader | null): contracts.ReportMail {
  const { nextMonth = null, last = null } = reader ?? {};
  return { canSend: hasMailSender(), isOn: reader !== null, nextMonth, last };
}

export const serviceReportRoutes = [
  clientRoute(contracts.getServiceReport, async ({ clientId }, { month, search, ...paging }) => {
    const { sites, ...report } = await readServiceReport(clientId, month);
    const found = filterBySearch(sites, search, (site) => [
      site.name,
      site.serviceLineNumber,
      site.costCentre,
    ]);
    return { ...report, ...pageOf(found, paging) };
  }),

  clientRoute(contracts.getServiceReportPdf, async (client, { month }) =>
    reportPdf(client, await readServiceReport(client.clientId, month)),
  ),

  clientRoute(contracts.getServiceReportCsv, async (client, { month }) =>
    reportCsv(client, await readServiceReport(client.clientId, month)),
  ),

  clientRoute(contracts.getReportMail, async ({ clientId }, _, caller) =>
    describe(await readers.get({ clientId, userId: requireUser(caller).userId })),
  ),

  clientRoute(contracts.setReportMail, async ({ clientId }, { isOn }, caller) => {
    const key = { clientId, userId: requireUser(caller).userId };
    const audit = auditWrite({
      actor: actorOf(caller),
      action: isOn ? 'service_report.subscribed' : 'service_report.unsubscribed',
      subject: { type: 'client', id: clientId },
    });
    if (!isOn) {
      if (await readers.get(key)) await commit([readers.toDelete(key), audit]);
      return describe(null);
    }
    if (!hasMailSender()) throw conflict('This portal is not set up to send e-mail');
    const nextMonth = addMonths(monthDueAt(Date.now()), 1);
    const row = { ...key, nextMonth, failures: 0, last: null };
    return describe(
      await readers.change(key, (stored) => (stored ? null : { row, writes: [audit] })),
    );
  }),
];

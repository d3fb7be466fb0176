import { adviserRoutes } from '../adviser/routes';
import { admitKey } from '../api-keys/key-principal';
import { apiKeyRoutes } from '../api-keys/routes';
import { askRoutes } from '../asks/routes';
import { assignmentRoutes } from '../assignments/routes';
import { accountingExportRoutes } from '../accounting-export/routes';
import { attentionRoutes } from '../attention/routes';
import { batchKinds } from '../batch-kinds/batch-kinds';
import { batchRoutes } from '../batches/routes';
import { kitBatchRoutes } from '../kit-batches/routes';
import { historyRoutes } from '../history/routes';
import { catalogRoutes } from '../catalog/routes';
import { clientHomeRoutes } from '../client-home/routes';
import { clientRoutes } from '../client-management/routes';
import { overviewRoutes } from '../overview/routes';
import { fleetTableRoutes } from '../fleet-table/routes';
import { healthRoutes } from '../health/routes';
import { downtimeRoutes } from '../downtime/routes';
import { incidentRoutes } from '../incidents/routes';
import { homeRoutes } from '../home/routes';
import { importRoutes } from '../imports/routes';
import { invoiceRoutes } from '../invoices/routes';
import { organisationRoutes } from '../organisation/routes';
import { lineActionRoutes } from '../line-actions/routes';
import { clientFigureRoutes } from '../client-figures/routes';
import { timelineRoutes } from '../timeline/routes';
import { noteRoutes } from '../notes/routes';
import { noticeRoutes } from '../notices/routes';
import { outageRoutes } from '../outages/routes';
import { httpApi } from '../platform/http-api';
import { invoiceMailRoutes } from '../invoice-mail/routes';
import { pdfRoutes } from '../pdf/routes';
import { pricingRoutes } from '../pricing/routes';
import { realtimeRoutes } from '../realtime/routes';
import { bankImportRoutes } from '../bank-import/routes';
import { paymentRoutes } from '../payments/routes';
import { receivableRoutes } from '../receivables/routes';
import { poolRoutes } from '../pools/routes';
import { reconciliationRoutes } from '../reconciliation/routes';
import { reminderRoutes } from '../reminders/routes';
import { reportRoutes } from '../reports/routes';
import { requestRoutes } from '../requests/routes';
import { routerRoutes } from '../routers/routes';
import { checkAfterSync } from '../rules/jobs';
import { ruleRoutes } from '../rules/routes';
import { selfServiceRoutes } from '../self-service/routes';
import { serviceReportRoutes } from '../service-report/routes';
import { searchRoutes } from '../search/routes';
import { statementRoutes } from '../statements/routes';
import { suspensionRoutes } from '../suspension/routes';
import { teamRoutes } from '../team/routes';
import { telemetryRoutes } from '../telemetry/routes';
import { offboardingRoutes } from '../offboarding/routes';
import { rolloutRoutes } from '../rollouts/routes';
import { stockRoutes } from '../stock/routes';
import { terminalRoutes } from '../terminals/routes';
import { readVerdict } from '../verdict/read-verdict';
import { positionRoutes } from '../positions/routes';
import { verdictRoutes } from '../verdict/routes';
import { webhookRoutes } from '../webhooks/routes';
import { usageRoutes } from '../usage/routes';
import { ownProfileRoutes } from '../users/own-routes';
import { findProfile } from '../users/profile-store';

export const handler = httpApi(
  [
    ...ownProfileRoutes,
    ...apiKeyRoutes,
    ...teamRoutes,
    ...overviewRoutes,
    ...homeRoutes,
    ...searchRoutes,
    ...fleetTableRoutes,
    ...clientRoutes,
    ...assignmentRoutes,
    ...historyRoutes,
    ...realtimeRoutes,
    ...telemetryRoutes,
    ...verdictRoutes,
    ...positionRoutes,
    ...routerRoutes,
    ...usageRoutes(checkAfterSync),
    ...ruleRoutes,
    ...adviserRoutes,
    ...selfServiceRoutes,
    ...askRoutes(readVerdict),
    ...catalogRoutes,
    ...paymentRoutes,
    ...receivableRoutes,
    ...bankImportRoutes,
    ...poolRoutes,
    ...reconciliationRoutes,
    ...reminderRoutes,
    ...suspensionRoutes,
    ...pricingRoutes,
    ...stockRoutes,
    ...rolloutRoutes,
    ...offboardingRoutes,
    ...terminalRoutes,
    ...reportRoutes,
    ...requestRoutes,
    ...healthRoutes,
    ...outageRoutes,
    ...incidentRoutes,
    ...downtimeRoutes,
    ...noteRoutes,
    ...timelineRoutes,
    ...clientFigureRoutes,
    ...noticeRoutes,
    ...webhookRoutes,
    ...attentionRoutes,
    ...statementRoutes,
    ...organisationRoutes,
    ...invoiceRoutes,
    ...importRoutes,
    ...pdfRoutes,
    ...clientHomeRoutes,
    ...serviceReportRoutes,
    ...invoiceMailRoutes,
    ...accountingExportRoutes,
    ...batchRoutes(batchKinds),
    ...kitBatchRoutes,
    ...lineActionRoutes,
  ],
  { findProfile, admitKey },
);

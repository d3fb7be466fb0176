import { accountOperations } from '#shared/accounts/contracts';
import { apiKeyOperations } from '#shared/api-keys/contracts';
import { adviserOperations } from '#shared/adviser/contracts';
import { accountingExportOperations } from '#shared/accounting-export/contracts';
import { askOperations } from '#shared/asks/contracts';
import { attentionOperations } from '#shared/attention/contracts';
import { clientHomeOperations } from '#shared/client-home/contracts';
import { serviceReportOperations } from '#shared/service-report/contracts';
import { auditOperations } from '#shared/audit/contracts';
import { catalogOperations } from '#shared/catalog/contracts';
import { clientOperations } from '#shared/clients/contracts';
import { fleetOperations } from '#shared/fleet/contracts';
import { fleetTableOperations } from '#shared/fleet-table/contracts';
import { healthOperations } from '#shared/health/contracts';
import { batchOperations } from '#shared/batches/contracts';
import { importOperations } from '#shared/imports/contracts';
import { invoiceOperations } from '#shared/invoices/contracts';
import { organisationOperations } from '#shared/organisation/contracts';
import { lineActionOperations } from '#shared/line-actions/contracts';
import { noteOperations } from '#shared/notes/contracts';
import { webhookOperations } from '#shared/webhooks/contracts';
import { noticeOperations } from '#shared/notices/contracts';
import { outageOperations } from '#shared/outages/contracts';
import { invoiceMailOperations } from '#shared/invoice-mail/contracts';
import { pdfOperations } from '#shared/pdf/contracts';
import { pricingOperations } from '#shared/pricing/contracts';
import { purchaseOperations } from '#shared/purchases/contracts';
import { realtimeOperations } from '#shared/realtime/contracts';
import { bankImportOperations } from '#shared/bank-import/contracts';
import { paymentOperations } from '#shared/payments/contracts';
import { receivableOperations } from '#shared/receivables/contracts';
import { poolOperations } from '#shared/pools/contracts';
import { reconciliationOperations } from '#shared/reconciliation/contracts';
import { reminderOperations } from '#shared/reminders/contracts';
import { reportOperations } from '#shared/reports/contracts';
import { requestOperations } from '#shared/requests/contracts';
import { routerOperations } from '#shared/routers/contracts';
import { ruleOperations } from '#shared/rules/contracts';
import { statementOperations } from '#shared/statements/contracts';
import { suspensionOperations } from '#shared/suspension/contracts';
import { systemOperations } from '#shared/system/contracts';
import { downtimeOperations } from '#shared/downtime/contracts';
import { incidentOperations } from '#shared/incidents/contracts';
import { homeOperations } from '#shared/home/contracts';
import { searchOperations } from '#shared/search/contracts';
import { positionOperations } from '#shared/positions/contracts';
import { teamOperations } from '#shared/team/contracts';
import { ownInvitationOperations } from '#shared/team/own-contracts';
import { verdictOperations } from '#shared/verdict/contracts';
import { timelineOperations } from '#shared/timeline/contracts';
import { clientFigureOperations } from '#shared/client-figures/contracts';
import { telemetryOperations } from '#shared/telemetry/contracts';
import { offboardingOperations } from '#shared/offboarding/contracts';
import { rolloutOperations } from '#shared/rollouts/contracts';
import { stockOperations } from '#shared/stock/contracts';
import { terminalOperations } from '#shared/terminals/contracts';
import { usageOperations } from '#shared/usage/contracts';
import { userOperations } from '#shared/users/contracts';
import type { Operation } from './operation';

export const operations: Operation[] = [
  ...systemOperations,
  ...accountOperations,
  ...fleetOperations,
  ...clientOperations,
  ...userOperations,
  ...apiKeyOperations,
  ...teamOperations,
  ...ownInvitationOperations,
  ...auditOperations,
  ...realtimeOperations,
  ...telemetryOperations,
  ...verdictOperations,
  ...incidentOperations,
  ...downtimeOperations,
  ...positionOperations,
  ...routerOperations,
  ...usageOperations,
  ...ruleOperations,
  ...adviserOperations,
  ...purchaseOperations,
  ...askOperations,
  ...catalogOperations,
  ...paymentOperations,
  ...receivableOperations,
  ...bankImportOperations,
  ...poolOperations,
  ...reconciliationOperations,
  ...reminderOperations,
  ...suspensionOperations,
  ...pricingOperations,
  ...stockOperations,
  ...rolloutOperations,
  ...offboardingOperations,
  ...terminalOperations,
  ...reportOperations,
  ...requestOperations,
  ...fleetTableOperations,
  ...healthOperations,
  ...outageOperations,
  ...noteOperations,
  ...timelineOperations,
  ...clientFigureOperations,
  ...noticeOperations,
  ...webhookOperations,
  ...attentionOperations,
  ...homeOperations,
  ...searchOperations,
  ...statementOperations,
  ...organisationOperations,
  ...invoiceOperations,
  ...importOperations,
  ...pdfOperations,
  ...clientHomeOperations,
  ...serviceReportOperations,
  ...invoiceMailOperations,
  ...accountingExportOperations,
  ...batchOperations,
  ...lineActionOperations,
];

export type ApiFunction = 'public-api' | 'admin-api' | 'api';

/** Paths served by the one API function that may change Cognito users and the Starlink secret. */
export const ADMIN_API_ROOTS = ['accounts', 'users', 'team-invitations'];

export function apiFunctionOf(operation: Operation): ApiFunction {
  if (operation.permission === 'public') return 'public-api';
  return ADMIN_API_ROOTS.includes(operation.path.split('/')[1] ?? '') ? 'admin-api' : 'api';
}

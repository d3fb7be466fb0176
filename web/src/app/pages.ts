import { accountPages } from '../features/accounts/pages';
import { accountingExportPages } from '../features/accounting-export/pages';
import { adviserPages } from '../features/adviser/pages';
import { apiKeyPages } from '../features/api-keys/pages';
import { apiReferencePages } from '../features/api-reference/pages';
import { askPages } from '../features/asks/pages';
import { attentionPages } from '../features/attention/pages';
import { auditPages } from '../features/audit/pages';
import { batchPages } from '../features/batches/pages';
import { catalogPages } from '../features/catalog/pages';
import { clientBillingPages } from '../features/client-billing/pages';
import { clientPages } from '../features/clients/pages';
import { hubPages } from '../features/configs/pages';
import { fleetTablePages } from '../features/fleet-table/pages';
import { healthPages } from '../features/health/pages';
import { importPages } from '../features/imports/pages';
import { incidentPages } from '../features/incidents/pages';
import { invoicePages } from '../features/invoices/pages';
import { invoiceMailPages } from '../features/invoice-mail/pages';
import { noticePages } from '../features/notices/pages';
import { organisationPages } from '../features/organisation/pages';
import { pricingPages } from '../features/pricing/pages';
import { bankImportPages } from '../features/bank-import/pages';
import { paymentPages } from '../features/payments/pages';
import { receivablePages } from '../features/receivables/pages';
import { purchasePages } from '../features/purchases/pages';
import { poolPages } from '../features/pools/pages';
import { reconciliationPages } from '../features/reconciliation/pages';
import { reminderPages } from '../features/reminders/pages';
import { reportPages } from '../features/reports/pages';
import { requestPages } from '../features/requests/pages';
import { routerPages } from '../features/routers/pages';
import { rulePages } from '../features/rules/pages';
import { serviceReportPages } from '../features/service-report/pages';
import { statementPages } from '../features/statements/pages';
import { suspensionPages } from '../features/suspension/pages';
import { offboardingPages } from '../features/offboarding/pages';
import { rolloutPages } from '../features/rollouts/pages';
import { stockPages } from '../features/stock/pages';
import { teamPages } from '../features/team/pages';
import { terminalPages } from '../features/terminals/pages';
import { timelinePages } from '../features/timeline/pages';
import { usagePages } from '../features/usage/pages';
import { userPages } from '../features/users/pages';
import { webhookPages } from '../features/webhooks/pages';
import { definePage, type PageDeclaration } from '../lib/pages';
import { paths } from '../lib/paths';
import { Home } from './home';

export const pages: PageDeclaration[] = [
  {
    path: paths.home,
    title: 'Dashboard',
    permission: 'lines:read',
    menus: [{ menu: 'main', order: 10 }],
    Page: Home,
  },
  definePage({
    path: '/telemetry/:serviceLineNumber',
    title: 'Service Line',
    permission: 'lines:read',
    load: async () => (await import('./line-page')).LinePage,
  }),
  definePage({
    path: `${paths.asks}/:askId`,
    title: 'Service Request',
    permission: 'lines:read',
    load: async () => (await import('./asks/ask-page')).AskPage,
  }),
  ...askPages,
  ...purchasePages,
  ...fleetTablePages,
  ...userPages,
  ...teamPages,
  ...apiKeyPages,
  ...accountPages,
  ...clientPages,
  ...auditPages,
  ...routerPages,
  ...usagePages,
  ...rulePages,
  ...adviserPages,
  ...catalogPages,
  ...receivablePages,
  ...paymentPages,
  ...bankImportPages,
  ...poolPages,
  ...reconciliationPages,
  ...reminderPages,
  ...suspensionPages,
  ...pricingPages,
  ...stockPages,
  ...rolloutPages,
  ...offboardingPages,
  ...terminalPages,
  ...reportPages,
  ...requestPages,
  ...healthPages,
  ...noticePages,
  ...webhookPages,
  ...apiReferencePages,
  ...attentionPages,
  ...incidentPages,
  ...statementPages,
  ...invoicePages,
  ...clientBillingPages,
  ...serviceReportPages,
  ...timelinePages,
  ...organisationPages,
  ...importPages,
  ...invoiceMailPages,
  ...accountingExportPages,
  ...batchPages,
  ...hubPages,
];

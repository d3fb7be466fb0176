import { askPath } from '#shared/asks/path';

const segment = encodeURIComponent;

/** A client user's page, opened on one of their clients. */
export const forClient = (path: string, clientId: string) => `${path}?client=${segment(clientId)}`;

export const paths = {
  home: '/',
  auth: '/auth',
  line: (serviceLineNumber: string) => `/telemetry/${segment(serviceLineNumber)}`,
  resetPassword: '/reset-password',
  emailConfirmed: '/email-confirmation-success',
  security: '/security',
  routerConfig: (routerId: string) => `/router-config/${segment(routerId)}`,
  fleet: '/fleet',
  orders: '/orders',
  clients: '/clients',
  client: (clientId: string) => `/clients/${segment(clientId)}`,
  /** The client's page, at its lines in a table with the highest or lowest of a column first. */
  clientLinesBy: (clientId: string, column: 'usedGb' | 'uptimePercent') => {
    const order = column === 'usedGb' ? 'desc' : 'asc';
    const view = `sort=${column}&order=${order}&columns=status,planName,usedGb,usedPercent,uptimePercent`;
    return `/clients/${segment(clientId)}?layout=table&${view}#sites`;
  },
  batches: '/configs/batches',
  rollouts: '/configs/rollouts',
  kitStock: '/configs/kit-stock',
  importClients: '/clients/import',
  asks: '/service-requests',
  ask: askPath,
  purchases: '/purchases',
  attention: '/attention',
  incidents: '/incidents',
  incident: (incidentId: string) => `/incidents/${segment(incidentId)}`,
  notices: '/configs/notices',
  webhooks: '/configs/webhooks',
  apiReference: '/api-reference',
  statements: '/configs/statements',
  ownInvoices: '/invoices',
  serviceReport: '/service-report',
  subscriptionPlans: '/configs/subscription-plans',
  invoiceMail: '/billing/mail',
  accountingExport: '/billing/export',
  billingHome: '/billing',
  monthEnd: '/billing/month-end',
  invoices: '/billing/invoices',
  invoice: (invoiceId: string) => `/billing/invoices/${segment(invoiceId)}`,
  billingProfiles: '/billing/profiles',
  billingSettings: '/billing/settings',
  payments: '/billing/payments',
  agedDebt: '/billing/aged-debt',
  bankImport: '/billing/bank-import',
  clientAccount: (clientId: string) => `/billing/clients/${segment(clientId)}`,
  reminders: '/billing/reminders',
  suspensions: '/billing/suspensions',
  analytics: '/analytics',
  team: '/team',
  apiKeys: '/api-keys',
  userManagement: '/user-management',
  configs: '/configs',
  routers: '/configs/routers',
  allRouterConfigs: '/configs/all-router-configs',
  terminals: '/configs/terminals',
  history: '/configs/service-line-history',
  auditLog: '/configs/audit-log',
  accounts: '/configs/starlink-accounts',
  health: '/configs/health',
  pools: '/configs/pools',
  reconciliation: '/configs/reconciliation',
  products: '/configs/products',
  pricing: '/configs/platform-pricing',
  billing: '/configs/billing',
  subscriptions: '/configs/subscriptions',
  activations: '/configs/activations',
  databaseOperations: '/configs/database-operations',
  dataUsage: '/configs/data-usage',
  addStarlink: '/configs/add-starlink',
  automatedActivations: '/configs/automated-activations',
  automatedUnlocking: '/configs/automated-unlocking',
  automatedAddressChanges: '/configs/automated-address-changes',
};

export const NEW_DIALOG = 'new';

/** A link to a page with its dialog for something new open. */
export const withNewDialog = (path: string) => `${path}?${NEW_DIALOG}`;

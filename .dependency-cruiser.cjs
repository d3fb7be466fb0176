const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

/** The folders of `lambdas/`, top layer first. Each may use its own layer and those below. */
const LAYERS = {
  entries: ['entries'],
  views: [
    'attention',
    'auth',
    'client-home',
    'client-figures',
    'conditions',
    'fleet-table',
    'health',
    'history',
    'home',
    'notices',
    'overview',
    'realtime',
    'receivables',
    'reports',
    'service-report',
    'search',
    'system',
    'team',
    'timeline',
    'verdict',
    'webhooks',
  ],
  business: [
    'accounting-export',
    'adviser',
    'asks',
    'assignments',
    'bank-import',
    'batch-kinds',
    'batches',
    'bulk',
    'client-management',
    'collector',
    'imports',
    'incidents',
    'invoices',
    'invoice-mail',
    'kit-batches',
    'ledger',
    'line-actions',
    'offboarding',
    'payments',
    'pdf',
    'pools',
    'pricing',
    'purchases',
    'reconciliation',
    'reminders',
    'requests',
    'rules',
    'rollouts',
    'self-service',
    'statements',
    'stock',
    'suspension',
    'terminals',
  ],
  'line-commands': ['line-commands'],
  observations: ['catalog', 'downtime', 'outages', 'positions', 'routers', 'telemetry', 'usage'],
  records: ['accounts', 'api-keys', 'clients', 'lines', 'notes', 'organisation', 'users'],
  services: ['audit', 'events', 'jobs', 'starlink'],
  platform: ['platform'],
};

const anyOf = (folders) => `^lambdas/(${folders.join('|')})/`;

const layerRules = Object.entries(LAYERS).map(([layer, folders], depth) =>
  forbid(
    `${layer}-uses-no-layer-above`,
    { path: anyOf(folders) },
    { path: '^lambdas/', pathNot: anyOf(Object.values(LAYERS).slice(depth).flat()) },
  ),
);

module.exports = {
  forbidden: [
    forbid('no-cycles', {}, { circular: true }),
    {
      ...forbid(
        'no-folder-cycles',
        { path: '^(lambdas|web/src/widgets)/[^/]+$' },
        { circular: true },
      ),
      scope: 'folder',
    },
    ...layerRules,
    forbid(
      'top-folders-share-only-shared',
      { path: '^(web|lambdas|infra|shared)/' },
      { path: '^(web|lambdas|infra|test)/', pathNot: '^$1/' },
    ),
    forbid('shared-is-pure', { path: '^shared/' }, { path: 'node_modules/(@aws-|aws-|react)' }),
    forbid(
      'features-stay-apart',
      { path: '^web/src/features/([^/]+)/' },
      { path: '^web/src/(features|app)/', pathNot: '^web/src/features/$1/' },
    ),
    forbid(
      'ui-knows-no-feature',
      { path: '^web/src/(ui|lib)/' },
      { path: '^web/src/(widgets|features|app)/' },
    ),
    forbid(
      'widgets-know-no-feature',
      { path: '^web/src/widgets/' },
      { path: '^web/src/(features|app)/' },
    ),
    forbid(
      'ui-calls-no-api',
      { path: '^web/src/ui/' },
      { path: '^web/src/lib/(api|queries)\\.ts$' },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test\\.tsx?$' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'default'] },
  },
};

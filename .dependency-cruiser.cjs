const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    forbid('no-cycles', {}, { circular: true }),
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

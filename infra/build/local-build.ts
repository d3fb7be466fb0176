import { buildAssets } from './assets';
import { cachedBuild } from './cached-build';
import { LOCAL_ASSEMBLY_DIR } from './paths';

async function synthesize() {
  const [{ App }, { PortalStack }, { localSettings }, { cdkContext }] = await Promise.all([
    import('aws-cdk-lib'),
    import('../aws/portal-stack'),
    import('../aws/settings'),
    import('../aws/context'),
  ]);
  const app = new App({
    outdir: LOCAL_ASSEMBLY_DIR,
    treeMetadata: false,
    stackTraces: false,
    context: {
      ...cdkContext(),
      '@aws-cdk/core:validateAgainstDefaultRules': false,
      // The template then names each function's folder, so new code needs no new template.
      'aws:cdk:disable-asset-staging': true,
      'aws:cdk:enable-asset-metadata': true,
    },
  });
  new PortalStack(app, localSettings);
  app.synth({ skipValidation: true });
}

/** Everything that the local host needs. `npm run synth` validates the same stack. */
export async function buildForLocalHost(): Promise<void> {
  await buildAssets();
  await cachedBuild(LOCAL_ASSEMBLY_DIR, ['infra/aws', 'shared', 'cdk.json'], synthesize);
}

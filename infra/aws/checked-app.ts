import { App, Validations } from 'aws-cdk-lib';
import { AwsSolutionsChecks } from 'cdk-nag';
import { cdkContext } from './context';
import { PortalStack } from './portal-stack';
import type { Settings } from './settings';

/** A stack for each stage, in an app whose synthesis fails on a finding of CDK's validator or of cdk-nag. */
export function checkedApp(stages: Settings[], outdir?: string): App {
  const app = new App({ outdir, context: cdkContext() });
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
  for (const settings of stages) new PortalStack(app, settings);
  return app;
}

import { join } from 'node:path';
import { CustomResource, Duration, FileSystem, Stack } from 'aws-cdk-lib';
import { Provider } from 'aws-cdk-lib/custom-resources';
import { Construct } from 'constructs';
import { STORED_FORMAT } from '#shared/system/stored-format';
import { LAMBDAS_DIR } from '../build/paths';
import { acknowledge, CDK_HELPER_FINDINGS } from './acknowledge';
import type { Backbone } from './backbone';
import { findAll } from './find-all';
import { PortalFunction } from './portal-function';

/**
 * Migrates the stored data during a deployment. Every other function waits for it, so it may
 * depend on the tables alone: the user pool, for one, waits for its triggers.
 */
export class Migration extends Construct {
  private readonly fn: PortalFunction;
  private readonly run: CustomResource;

  constructor(scope: Construct, id: string, { backbone }: { backbone: Backbone }) {
    super(scope, id);
    this.fn = new PortalFunction(this, 'migrate', {
      backbone,
      needs: ['main-table', 'telemetry-table'],
      timeout: Duration.minutes(14),
    });
    const provider = new Provider(this, 'Provider', { onEventHandler: this.fn.lambda });
    acknowledge(provider, CDK_HELPER_FINDINGS);
    this.run = new CustomResource(this, 'Run', {
      resourceType: 'Custom::PortalMigration',
      serviceToken: provider.serviceToken,
      properties: {
        Format: String(STORED_FORMAT),
        // CloudFormation runs it again only when a property changes.
        CodeVersion: FileSystem.fingerprint(join(LAMBDAS_DIR, 'migrate')),
      },
    });
  }

  /** Keeps new code away from old data. Call it once the stack has all its functions. */
  gateOtherFunctions(): void {
    for (const fn of findAll(Stack.of(this), PortalFunction)) {
      if (fn !== this.fn) fn.lambda.node.addDependency(this.run);
    }
  }
}

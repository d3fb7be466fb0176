import { join } from 'node:path';
import { CustomResource, Duration, FileSystem } from 'aws-cdk-lib';
import { Provider } from 'aws-cdk-lib/custom-resources';
import { Construct } from 'constructs';
import { LAMBDAS_DIR } from '../build/paths';
import { acknowledge, CDK_HELPER_FINDINGS } from './acknowledge';
import type { Backbone } from './backbone';
import { PortalFunction } from './portal-function';
import type { Settings } from './settings';
import type { SignIn } from './sign-in';

interface SetupProps {
  settings: Settings;
  backbone: Backbone;
  signIn: SignIn;
}

/** During a deployment: migrates the stored format, and the first time creates the first admin. */
export class Setup extends Construct {
  constructor(scope: Construct, id: string, { settings, backbone, signIn }: SetupProps) {
    super(scope, id);
    const fn = new PortalFunction(this, 'setup', {
      backbone,
      needs: ['main-table', 'telemetry-table'],
      timeout: Duration.minutes(14),
    });
    signIn.allowManagingUsers(fn, ['AdminCreateUser', 'AdminGetUser']);
    const provider = new Provider(this, 'Provider', { onEventHandler: fn.lambda });
    acknowledge(provider, CDK_HELPER_FINDINGS);
    new CustomResource(this, 'Run', {
      resourceType: 'Custom::PortalSetup',
      serviceToken: provider.serviceToken,
      properties: {
        FirstAdminEmail: settings.firstAdminEmail,
        // CloudFormation runs it again only when a property changes.
        CodeVersion: FileSystem.fingerprint(join(LAMBDAS_DIR, 'setup')),
      },
    });
  }
}

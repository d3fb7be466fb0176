import { CustomResource, Duration, Stack } from 'aws-cdk-lib';
import { Provider } from 'aws-cdk-lib/custom-resources';
import { Construct } from 'constructs';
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

/** Creates the first admin during the first deployment. */
export class Setup extends Construct {
  private readonly firstAdmin: CustomResource;

  constructor(scope: Construct, id: string, { settings, backbone, signIn }: SetupProps) {
    super(scope, id);
    const fn = new PortalFunction(this, 'setup', {
      backbone,
      needs: ['main-table'],
      timeout: Duration.minutes(2),
    });
    signIn.allowManagingUsers(fn, ['AdminCreateUser', 'AdminGetUser', 'AdminDeleteUser']);
    const provider = new Provider(this, 'Provider', { onEventHandler: fn.lambda });
    acknowledge(provider, CDK_HELPER_FINDINGS);
    // Release 0.1.0 has the id `Run`, and its handler throws on migrated data. With the same id, a
    // rollback to that release would send it an Update, and leave the stack stuck.
    this.firstAdmin = new CustomResource(this, 'FirstAdmin', {
      resourceType: 'Custom::PortalSetup',
      serviceToken: provider.serviceToken,
      properties: { FirstAdminEmail: settings.firstAdminEmail },
    });
  }

  /** No invitation goes out for a portal that is then rolled back. Call it once the stack is whole. */
  runLast(): void {
    const others = Stack.of(this).node.children.filter((child) => child !== this);
    this.firstAdmin.node.addDependency(...others);
  }
}

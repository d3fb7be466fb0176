import { Duration, RemovalPolicy } from 'aws-cdk-lib';
import { AccountRecovery, FeaturePlan, UserPool } from 'aws-cdk-lib/aws-cognito';
import type { UserPoolClient } from 'aws-cdk-lib/aws-cognito';
import { Construct } from 'constructs';
import { acknowledge } from './acknowledge';
import type { PortalFunction } from './portal-function';
import type { Settings } from './settings';

export class SignIn extends Construct {
  readonly userPool: UserPool;
  readonly client: UserPoolClient;

  constructor(scope: Construct, id: string, { settings }: { settings: Settings }) {
    super(scope, id);
    this.userPool = new UserPool(this, 'UserPool', {
      featurePlan: FeaturePlan.ESSENTIALS,
      signInAliases: { email: true },
      signInCaseSensitive: false,
      passwordPolicy: { minLength: settings.passwordMinLength },
      accountRecovery: AccountRecovery.EMAIL_ONLY,
      deletionProtection: true,
      removalPolicy: RemovalPolicy.RETAIN,
    });
    this.client = this.userPool.addClient('Web', {
      // Browsers use SRP. Scripts that call the API may send the password.
      authFlows: { userSrp: true, userPassword: true },
      disableOAuth: true,
      preventUserExistenceErrors: true,
      accessTokenValidity: Duration.minutes(15),
      idTokenValidity: Duration.minutes(15),
      refreshTokenValidity: Duration.days(30),
    });
    acknowledge(this.userPool, {
      COG1: 'The minimum password length is a deployment setting, with no rules on characters',
      COG2: 'Required MFA would rule out signing in with an e-mailed code',
      COG8: 'Threat protection needs the Plus plan, which has no free users',
    });
  }

  allowManagingUsers(fn: PortalFunction, actions: string[]): void {
    fn.lambda.addEnvironment('USER_POOL_ID', this.userPool.userPoolId);
    fn.allow(
      actions.map((action) => `cognito-idp:${action}`),
      this.userPool.userPoolArn,
    );
  }
}

import { Duration, RemovalPolicy } from 'aws-cdk-lib';
import {
  AccountRecovery,
  CfnUserPool,
  ClientAttributes,
  FeaturePlan,
  Mfa,
  UserPool,
  UserPoolEmail,
} from 'aws-cdk-lib/aws-cognito';
import type { UserPoolClient } from 'aws-cdk-lib/aws-cognito';
import { Construct } from 'constructs';
import { escapeHtml } from '#shared/users/html';
import { acknowledge } from './acknowledge';
import type { PortalFunction } from './portal-function';
import type { Settings } from './settings';

export class SignIn extends Construct {
  readonly userPool: UserPool;
  readonly client: UserPoolClient;
  private readonly portalName: string;
  private readonly passwordMinLength: number;

  constructor(scope: Construct, id: string, { settings }: { settings: Settings }) {
    super(scope, id);
    this.portalName = `${settings.brandName} Portal`;
    this.passwordMinLength = settings.passwordMinLength;
    const { sesSender } = settings;
    const hasSender = sesSender !== undefined;
    this.userPool = new UserPool(this, 'UserPool', {
      featurePlan: FeaturePlan.ESSENTIALS,
      signInAliases: { email: true },
      signInCaseSensitive: false,
      selfSignUpEnabled: settings.signUp,
      autoVerify: { email: true },
      // Or a user could hold another's address by changing to it and never confirming.
      keepOriginal: { email: true },
      email: hasSender ? UserPoolEmail.withSES({ fromEmail: sesSender }) : undefined,
      userVerification: {
        emailSubject: `Your ${this.portalName} code`,
        emailBody: 'Enter the code {####} on the page where you asked for it.',
      },
      signInPolicy: { allowedFirstAuthFactors: { password: true, emailOtp: hasSender } },
      mfa: Mfa.OPTIONAL,
      mfaSecondFactor: { otp: true, sms: false },
      passwordPolicy: { minLength: settings.passwordMinLength },
      accountRecovery: AccountRecovery.EMAIL_ONLY,
      deletionProtection: true,
      removalPolicy: RemovalPolicy.RETAIN,
    });
    this.client = this.userPool.addClient('Web', {
      // Browsers use SRP. Scripts that call the API may send the password.
      authFlows: { userSrp: true, userPassword: true, user: hasSender, custom: hasSender },
      // Time for an e-mailed code to arrive.
      authSessionValidity: Duration.minutes(10),
      // So that nobody changes their address. An empty list would allow every attribute.
      writeAttributes: new ClientAttributes().withStandardAttributes({ locale: true }),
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

  /** Words the invitation. The portal's address is known only once the API and hosting exist. */
  inviteTo(origin: string): void {
    const pool = this.userPool.node.defaultChild;
    if (!(pool instanceof CfnUserPool)) throw new Error('The user pool has no resource');
    pool.addPropertyOverride('AdminCreateUserConfig.InviteMessageTemplate', {
      EmailSubject: `You are invited to ${this.portalName}`,
      EmailMessage: [
        `Sign in to ${escapeHtml(this.portalName)} within 7 days, and choose your own password:`,
        `<a href="${origin}/auth">${origin}/auth</a>`,
        '',
        'Email: {username}',
        'Temporary password: {####}',
      ].join('<br>'),
    });
  }

  allowManagingUsers(fn: PortalFunction, actions: string[]): void {
    // The first admin is invited during deployment, so the pool must be able to call its triggers.
    fn.lambda.node.addDependency(this.userPool);
    fn.lambda.addEnvironment('USER_POOL_ID', this.userPool.userPoolId);
    fn.lambda.addEnvironment('PASSWORD_MIN_LENGTH', String(this.passwordMinLength));
    fn.allow(
      actions.map((action) => `cognito-idp:${action}`),
      this.userPool.userPoolArn,
    );
  }
}

import { Duration } from 'aws-cdk-lib';
import { UserPoolOperation } from 'aws-cdk-lib/aws-cognito';
import { Policy, PolicyStatement } from 'aws-cdk-lib/aws-iam';
import type { Construct } from 'constructs';
import { allowSendingMail, describePortalTo } from '../mail';
import { PortalFunction } from '../portal-function';
import type { Parts } from './parts';

/** Cognito waits five seconds for a trigger and then calls it again. */
const timeout = Duration.seconds(10);

function addEmailTriggers(scope: Construct, auth: PortalFunction, parts: Parts): void {
  const { backbone, signIn } = parts;
  const { userPool } = signIn;
  allowSendingMail(auth, parts);
  userPool.addTrigger(UserPoolOperation.DEFINE_AUTH_CHALLENGE, auth.lambda);
  userPool.addTrigger(UserPoolOperation.CREATE_AUTH_CHALLENGE, auth.lambda);
  userPool.addTrigger(UserPoolOperation.VERIFY_AUTH_CHALLENGE_RESPONSE, auth.lambda);
  // Apart from the role's own policy, which the function, and so the pool, waits for.
  auth.lambda.role?.attachInlinePolicy(
    new Policy(scope, 'AuthReadsUsers', {
      statements: [
        new PolicyStatement({
          actions: ['cognito-idp:AdminGetUser'],
          resources: [userPool.userPoolArn],
        }),
      ],
    }),
  );

  const messages = new PortalFunction(scope, 'auth-messages', { backbone, needs: [], timeout });
  describePortalTo(messages, parts);
  userPool.addTrigger(UserPoolOperation.CUSTOM_MESSAGE, messages.lambda);
}

export function addUsers(scope: Construct, parts: Parts): void {
  const { api, backbone, hosting, settings, signIn } = parts;
  signIn.inviteTo(hosting.origin);
  signIn.allowManagingUsers(api.adminFunction, [
    'AdminCreateUser',
    'AdminGetUser',
    'AdminDeleteUser',
    'AdminDisableUser',
    'AdminEnableUser',
    'AdminSetUserMFAPreference',
    'AdminUserGlobalSignOut',
  ]);

  allowSendingMail(api.adminFunction, parts);

  const auth = new PortalFunction(scope, 'auth', {
    backbone,
    needs: ['main-table', 'bus'],
    memorySize: 1024,
    timeout,
  });
  signIn.userPool.addTrigger(UserPoolOperation.POST_CONFIRMATION, auth.lambda);
  // Cognito refuses a trigger's wording unless it sends through SES.
  if (settings.sesSender) addEmailTriggers(scope, auth, parts);
}

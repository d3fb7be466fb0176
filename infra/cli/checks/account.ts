import { GetAccountSettingsCommand, LambdaClient } from '@aws-sdk/client-lambda';
import * as ses from '@aws-sdk/client-sesv2';
import { GetCallerIdentityCommand, STSClient } from '@aws-sdk/client-sts';
import { messageOf } from '#shared/api/errors';
import { examine, failure, ok, warning, type Finding, type Verdict } from '#shared/system/findings';
import { clientConfig, judgeAwsError, type Target } from './aws-access';

const BACKGROUND_CONCURRENCY = 13;
const AMPLE_CONCURRENCY = 100;

async function judgeCaller(target: Target): Promise<Verdict> {
  const { Arn } = await new STSClient(clientConfig(target)).send(new GetCallerIdentityCommand({}));
  return ok(`${Arn}, in ${target.settings.region}`);
}

async function judgeConcurrency(target: Target): Promise<Verdict> {
  const lambda = new LambdaClient(clientConfig(target));
  const { AccountLimit } = await lambda.send(new GetAccountSettingsCommand({}));
  const available = AccountLimit?.UnreservedConcurrentExecutions ?? 0;
  const detail = `${available} functions can run at once`;
  if (available >= AMPLE_CONCURRENCY) return ok(detail);
  return (available > BACKGROUND_CONCURRENCY ? warning : failure)(
    `${detail}, and background work alone can take ${BACKGROUND_CONCURRENCY}`,
    `In Service Quotas, raise Lambda's "Concurrent executions" to ${AMPLE_CONCURRENCY} or more.`,
  );
}

async function isVerified(client: ses.SESv2Client, EmailIdentity: string): Promise<boolean> {
  try {
    const identity = await client.send(new ses.GetEmailIdentityCommand({ EmailIdentity }));
    return identity.VerifiedForSendingStatus === true;
  } catch (error) {
    if (error instanceof ses.NotFoundException) return false;
    throw error;
  }
}

async function judgeSender(client: ses.SESv2Client, sender: string): Promise<Verdict> {
  if (await isVerified(client, sender)) return ok(`${sender} is verified`);
  return failure(
    `${sender} is not verified in this region`,
    'Verify the address itself in SES, not only its domain, or remove `sesSender`.',
  );
}

async function judgeSandbox(client: ses.SESv2Client, admin: string): Promise<Verdict> {
  const account = await client.send(new ses.GetAccountCommand({}));
  if (account.SendingEnabled === false) {
    return failure('SES has paused sending', "See the reason on SES's account dashboard.");
  }
  if (account.ProductionAccessEnabled) return ok('SES can reach any address');
  const domain = admin.slice(admin.lastIndexOf('@') + 1);
  const advice = 'Request production access in the SES console.';
  if ((await isVerified(client, admin)) || (await isVerified(client, domain))) {
    return warning('SES is in its sandbox, and reaches verified addresses only', advice);
  }
  return failure(`SES is in its sandbox, and cannot reach ${admin}`, advice);
}

function examineMail(target: Target): Promise<Finding>[] {
  const { sesSender, firstAdminEmail } = target.settings;
  if (!sesSender) return [];
  const client = new ses.SESv2Client(clientConfig(target));
  return [
    examine('SES sender', () => judgeSender(client, sesSender), judgeAwsError),
    examine('SES sandbox', () => judgeSandbox(client, firstAdminEmail), judgeAwsError),
  ];
}

export function examineCaller(target: Target): Promise<Finding> {
  const advice = `Sign in to AWS or give --profile. The account must have ${target.settings.region} enabled.`;
  return examine(
    'AWS caller',
    () => judgeCaller(target),
    (error) => failure(messageOf(error), advice),
  );
}

/** What the account must offer in the stage's region. */
export function examineAccount(target: Target): Promise<Finding[]> {
  return Promise.all([
    examine('Lambda concurrency', () => judgeConcurrency(target), judgeAwsError),
    ...examineMail(target),
  ]);
}

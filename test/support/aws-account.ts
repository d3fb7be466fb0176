import { GetAccountSettingsCommand, LambdaClient } from '@aws-sdk/client-lambda';
import { GetAccountCommand, GetEmailIdentityCommand, SESv2Client } from '@aws-sdk/client-sesv2';
import { STSClient } from '@aws-sdk/client-sts';
import { mockClient } from 'aws-sdk-client-mock';

/** An address that is no placeholder, in a domain that is reserved for private use. */
export const OWNER = 'owner@reseller.internal';

/** Mocks an AWS account that is ready for a deployment. */
export function mockAccount() {
  const [sts, lambda, ses] = [STSClient, LambdaClient, SESv2Client].map((each) => mockClient(each));
  sts.resolves({ Arn: 'arn:aws:iam::000000000000:user/deployer' });
  const allowAtOnce = (UnreservedConcurrentExecutions) =>
    lambda
      .on(GetAccountSettingsCommand)
      .resolves({ AccountLimit: { UnreservedConcurrentExecutions } });
  allowAtOnce(1000);
  ses.on(GetAccountCommand).resolves({ ProductionAccessEnabled: true, SendingEnabled: true });
  ses.on(GetEmailIdentityCommand).resolves({ VerifiedForSendingStatus: true });
  const restore = () => [sts, lambda, ses].forEach((mock) => mock.restore());
  return { sts, lambda, ses, allowAtOnce, restore };
}

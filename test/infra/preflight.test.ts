import { GetAccountSettingsCommand } from '@aws-sdk/client-lambda';
import {
  GetAccountCommand,
  GetEmailIdentityCommand,
  NotFoundException,
} from '@aws-sdk/client-sesv2';
import { beforeEach, expect, it, vi } from 'vitest';
import { settingsSchema } from '../../infra/aws/settings';
import { preflight } from '../../infra/cli/preflight';
import { mockAccount, OWNER } from '../support/aws-account';

const SENDER = 'portal@reseller.internal';
const print = vi.spyOn(console, 'log').mockImplementation(() => {});
const printed = () => print.mock.calls.join('\n');
const check = (firstAdminEmail = OWNER) =>
  preflight({
    settings: settingsSchema.parse({ stage: 'prod', firstAdminEmail, sesSender: SENDER }),
  });

let aws;
beforeEach(() => {
  print.mockClear();
  aws = mockAccount();
  return aws.restore;
});

const unverify = (EmailIdentity) =>
  aws.ses.on(GetEmailIdentityCommand, { EmailIdentity }).rejects(new NotFoundException({}));
const sandbox = () => aws.ses.on(GetAccountCommand).resolves({ ProductionAccessEnabled: false });
const deny = (message) =>
  aws.lambda.on(GetAccountSettingsCommand).rejects({ name: 'AccessDeniedException', message });

it('names the caller and region of an account that is ready', async () => {
  await check();
  expect(printed()).toContain('user/deployer, in us-east-1');
  expect(printed()).not.toMatch(/FAILED|WARNING/);
});

it('stops at a placeholder address without calling AWS', async () => {
  await expect(check('you@example.com')).rejects.toThrow('Nothing was deployed');
  expect(printed()).toContain('you@example.com is a placeholder');
  expect(aws.sts.calls()).toEqual([]);
});

it.each([
  ['give --profile', () => aws.sts.rejects(new Error('No credentials'))],
  ['held to another region', () => deny('An explicit deny in a service control policy')],
  ['10 functions can run at once', () => aws.allowAtOnce(10)],
  ['13 functions can run at once', () => aws.allowAtOnce(13)],
  [`${SENDER} is not verified`, () => unverify(SENDER)],
  [`cannot reach ${OWNER}`, () => [sandbox(), unverify(OWNER), unverify('reseller.internal')]],
])('stops with "%s"', async (text, arrange) => {
  arrange();
  await expect(check()).rejects.toThrow('Nothing was deployed');
  expect(printed()).toContain(text);
});

it.each([
  ['Lambda concurrency: 50 functions', () => aws.allowAtOnce(50)],
  ['Lambda concurrency: Not checked', () => deny('No lambda:GetAccountSettings')],
  ['SES sandbox: SES is in its sandbox', () => [sandbox(), unverify(OWNER)]],
])('only warns with "%s"', async (text, arrange) => {
  arrange();
  await check();
  expect(printed()).toContain(`WARNING ${text}`);
});

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CloudFormationClient } from '@aws-sdk/client-cloudformation';
import { CloudWatchClient } from '@aws-sdk/client-cloudwatch';
import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { InvokeCommand } from '@aws-sdk/client-lambda';
import { SNSClient } from '@aws-sdk/client-sns';
import { mockClient } from 'aws-sdk-client-mock';
import { beforeAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { doctor } from '../../infra/cli/doctor';
import { functions } from '../../infra/local/functions';
import { credentials } from '../../infra/simulator/records';
import { mockAccount, OWNER } from '../support/aws-account';
import { runCommand } from '../support/command';
import { usePortal } from '../support/portal';

const portal = usePortal({ lines: 3 });
const print = vi.spyOn(console, 'log').mockImplementation(() => {});
const printed = () => print.mock.calls.join('\n');
const invoke = (name) => functions.of(portal.host).invoke(name, {});

beforeAll(() => invoke('health'));
beforeEach(() => void print.mockClear());

describe('on the local host', () => {
  const check = () => doctor({ local: portal.host.port });

  it('passes with read-only calls, and leaves the stream alone', async () => {
    const before = portal.starlinkCalls.length;
    const run = await runCommand(['doctor', '--local', String(portal.host.port)]);
    expect(run.output).not.toMatch(/FAILED|WARNING/);
    expect(run.exitCode).toBe(0);
    const calls = portal.starlinkCalls.slice(before).map(({ method, path }) => `${method} ${path}`);
    expect([...new Set(calls.filter((call) => !call.startsWith('GET')))].sort()).toEqual([
      'POST /data-usage/query',
      'POST /telemetry/query',
      'POST /token',
    ]);
  });

  it.each([
    ['/addresses', 'Account information'],
    ['/data-usage', 'Service plan'],
    ['/user-terminals', 'Device management'],
    ['/routers', 'Device command and configuration'],
    ['/telemetry', 'Device telemetry'],
  ])('names the permission that %s lacks', async (path, permission) => {
    const { credential } = portal;
    credentials(portal.store).put(credential.clientId, { ...credential, forbiddenPaths: [path] });
    await expect(check()).rejects.toThrow(/^1 of/);
    credentials(portal.store).put(credential.clientId, credential);
    expect(printed()).toContain(`give the service account "${permission}"`);
  });

  it('only warns without the Financial permission, and accepts an account without pools', async () => {
    const { credential } = portal;
    const forbiddenPaths = ['/billing', '/data-pools'];
    credentials(portal.store).put(credential.clientId, { ...credential, forbiddenPaths });
    await check().finally(() => credentials(portal.store).put(credential.clientId, credential));
    expect(printed()).toContain('give the service account "Financial"');
    expect(printed()).toContain('shared pools: Not allowed. Starlink gives pools to selected');
  });

  it('says to replace revoked credentials', async ({ onTestFinished }) => {
    onTestFinished(portal.faults.add({ path: /token/, effect: { status: 401 } }));
    await expect(check()).rejects.toThrow(/^1 of/);
    expect(printed()).toContain('Replace the credentials');
  });

  it('names the field of a reply whose shape has changed', async ({ onTestFinished }) => {
    const reshape = ({ path, reply }) => {
      if (path === '/products') reply.body.content.results[0].price = { amount: 1 };
      if (path === '/service-lines')
        reply.body.content.results.forEach((line) => delete line.active);
    };
    portal.simulator.on('call', reshape);
    onTestFinished(() => void portal.simulator.off('call', reshape));
    await expect(check()).rejects.toThrow(/^1 of/);
    expect(printed()).toContain('products: A record cannot be read at price');
    expect(printed()).toContain('service lines: No record has active');
  });
});

describe('on a mocked AWS account, whose site is the local host', () => {
  let stacks, alarms, topics, tables, settings;
  const backupsAre = (PointInTimeRecoveryStatus) =>
    tables.resolves({
      ContinuousBackupsDescription: {
        PointInTimeRecoveryDescription: { PointInTimeRecoveryStatus },
      },
    });
  const deployed = (StackStatus, PortalUrl = portal.origin) => {
    const outputs = { PortalUrl, AlarmTopicArn: 'topic', DoctorFunctionName: 'doctor' };
    const Outputs = Object.entries(outputs).map(([OutputKey, OutputValue]) => ({
      OutputKey,
      OutputValue,
    }));
    stacks.resolves({
      Stacks: [{ StackStatus, Outputs }],
      StackResourceDetail: { PhysicalResourceId: 'main' },
    });
  };

  beforeEach(() => {
    const aws = mockAccount();
    const clients = [CloudFormationClient, CloudWatchClient, SNSClient, DynamoDBClient];
    const mocks = clients.map((client) => mockClient(client));
    [stacks, alarms, topics, tables] = mocks;
    aws.lambda.on(InvokeCommand).callsFake(async ({ FunctionName }) => ({
      Payload: Buffer.from(JSON.stringify(await invoke(FunctionName))),
    }));
    deployed('CREATE_COMPLETE');
    alarms.resolves({});
    topics.resolves({ Subscriptions: [{ SubscriptionArn: 'arn:aws:sns:confirmed' }] });
    backupsAre('ENABLED');
    settings = join(portal.dataDir, 'settings.json');
    writeFileSync(
      settings,
      JSON.stringify({ stage: 'prod', firstAdminEmail: OWNER, alarmEmail: OWNER }),
    );
    return () => [aws, ...mocks].forEach((mock) => mock.restore());
  });

  it('passes', async () => {
    await doctor({ settings });
    expect(printed()).not.toMatch(/FAILED|WARNING/);
    expect(printed()).toContain('The credentials work');
  });

  it.each([
    ['UPDATE_ROLLBACK_COMPLETE', () => deployed('UPDATE_ROLLBACK_COMPLETE')],
    ['Rewrites and redirects', () => deployed('CREATE_COMPLETE', `${portal.origin}/elsewhere`)],
    ['Going off: Lag', () => alarms.resolves({ MetricAlarms: [{ AlarmName: 'Lag' }] })],
    [
      'gets no alarms',
      () => topics.resolves({ Subscriptions: [{ SubscriptionArn: 'PendingConfirmation' }] }),
    ],
    ['main cannot be restored', () => backupsAre('DISABLED')],
  ])('fails with "%s"', async (text, arrange) => {
    arrange();
    await expect(doctor({ settings })).rejects.toThrow(/^1 of/);
    expect(printed()).toContain(text);
  });

  it('says to deploy a stage that does not exist', async () => {
    stacks.rejects({ name: 'ValidationError', message: 'Stack does not exist' });
    await expect(doctor({ settings })).rejects.toThrow('or deploy first');
  });
});

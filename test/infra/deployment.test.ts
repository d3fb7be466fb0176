import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CloudFormationClient } from '@aws-sdk/client-cloudformation';
import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { mockClient } from 'aws-sdk-client-mock';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { startBatch } from '#shared/batches/contracts';
import { getInvoiceMail } from '#shared/invoice-mail/contracts';
import { getLine } from '#shared/fleet/contracts';
import { addEmailRecipient } from '#shared/notices/contracts';
import { STORED_FORMAT } from '#shared/system/stored-format';
import { DAY, HOUR, MINUTE } from '#shared/time/durations';
import { deploy } from '../../infra/cli/deploy';
import { functions } from '../../infra/local/functions';
import { silenceLine, terminalsOf } from '../../infra/simulator/conditions';
import { lines } from '../../infra/simulator/records';
import { mockAccount, OWNER } from '../support/aws-account';
import { runCommand } from '../support/command';
import { invoiceFor, setUpBilling } from '../support/invoices';
import { lastMailTo } from '../support/mail';
import { runChecks } from '../support/notices';
import { scratchFolder, usePortal } from '../support/portal';
import { lineRequest, runRequest } from '../support/requests';
import { readTemplate, textOf } from '../support/template';

const folder = scratchFolder();
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const example = {
  ...JSON.parse(readFileSync('settings.example.json', 'utf8')),
  firstAdminEmail: OWNER,
};
const everything = {
  ...example,
  stage: 'full',
  domain: 'portal.example.com',
  sesSender: 'portal@example.com',
  logoUrl: 'https://cdn.example.com/logo.png',
  analyticsUrl: 'https://reports.example.com/embed/1?theme=dark',
};

function fileOf(settings) {
  const path = join(folder, 'settings.json');
  writeFileSync(path, typeof settings === 'string' ? settings : JSON.stringify(settings));
  return path;
}

const templateOf = (stage) =>
  readTemplate(join(folder, stage, `StarlinkPortal-${stage}.template.json`));

/** By the name of its entry file. */
const functionOf = (stage, name) =>
  templateOf(stage)
    .ofType('AWS::Lambda::Function')
    .find(
      ({ id }) =>
        new RegExp(`(^|[a-z])${name.replaceAll('-', '')}Function`).test(id) &&
        (name !== 'api' || id.startsWith('Apiapi')),
    );

/** Every literal name that the stack gives to something. */
function namesIn({ resources }) {
  const NAMES =
    /^(Name|(Alarm|Dashboard|Key|Table|Queue|Topic|Function|Role|ManagedPolicy|LogGroup|StateMachine)Name)$/;
  const unique = Object.values(resources).filter(({ Type }) => !Type.includes('ApiGatewayV2'));
  return unique.flatMap(({ Properties = {} }) =>
    Object.entries(Properties).flatMap(([key, value]) =>
      NAMES.test(key) && typeof value === 'string' ? [value] : [],
    ),
  );
}

// Synthesis fails if CDK's validator or cdk-nag objects to anything. The CLI is a stand-in.
describe('the deploy command', () => {
  let deployedFormat = STORED_FORMAT;
  beforeAll(() => {
    const [stacks, tables] = [mockClient(CloudFormationClient), mockClient(DynamoDBClient)];
    stacks.resolves({ StackResourceDetail: { PhysicalResourceId: 'main' } });
    tables.callsFake(() => ({ Item: { version: { N: String(deployedFormat) } } }));
    const account = mockAccount();
    return () => [stacks, tables, account].forEach((mock) => mock.restore());
  });

  it('hands the checked stack to the CDK CLI', async () => {
    const cdk = vi.fn(() => true);
    await deploy(
      { settings: fileOf(everything), output: folder, bootstrap: true, profile: 'ops' },
      cdk,
    );
    const common = ['--app', join(folder, 'full'), '--profile', 'ops'];
    expect(cdk.mock.calls).toEqual([
      [['bootstrap', ...common], 'eu-west-1'],
      [['deploy', ...common], 'eu-west-1'],
    ]);
  });

  it('carries the domain, logo and analytics settings into the stack', () => {
    const { ofType } = templateOf('full');
    expect(ofType('AWS::Amplify::Domain')[0].DomainName).toBe('portal.example.com');
    expect(ofType('AWS::Location::APIKey')[0].Restrictions.AllowReferers).toContain(
      'https://portal.example.com/*',
    );
    const headers = textOf(ofType('AWS::Amplify::App')[0].CustomHeaders);
    expect(headers).toContain('frame-src https://reports.example.com;');
    expect(headers).toContain('blob: https://cdn.example.com;');
    expect(ofType('AWS::SNS::Subscription')[0].Endpoint).toBe(example.alarmEmail);
  });

  it('deploys the web app again when its headers change', () => {
    const [{ Headers }] = templateOf('full').ofType('Custom::AmplifyAssetDeployment');
    const policy = textOf(Headers[0].headers['Content-Security-Policy']);
    expect(policy).toContain('frame-src https://reports.example.com;');
  });

  it('names the log groups that AWS delivers to as vended logs', () => {
    const { ofType } = templateOf('full');
    const deliveries = JSON.stringify([
      ofType('AWS::ApiGatewayV2::Stage').map((stage) => stage.AccessLogSettings),
      ofType('AWS::StepFunctions::StateMachine').map((machine) => machine.LoggingConfiguration),
    ]);
    const groups = ofType('AWS::Logs::LogGroup').filter(({ id }) => deliveries.includes(id));
    expect(groups.length).toBeGreaterThan(3);
    for (const { LogGroupName } of groups) {
      expect(LogGroupName).toMatch(/^\/aws\/vendedlogs\/StarlinkPortal-full\/\w+$/);
    }
    expect(new Set(groups.map((group) => group.LogGroupName)).size).toBe(groups.length);
  });

  it('invites the first admin after everything else exists', () => {
    const { ofType, resources } = templateOf('full');
    const others = Object.keys(resources).filter((id) => !/^(Setup|CDKMetadata)/.test(id));
    const [{ DependsOn }] = ofType('Custom::PortalSetup');
    expect(others.filter((id) => !DependsOn.includes(id))).toEqual([]);
  });

  it('fails when the CLI does', async () => {
    await expect(
      deploy({ settings: fileOf(example), output: folder }, () => false),
    ).rejects.toThrow('cdk deploy failed');
  });

  it('refuses a downgrade before the CLI is called', async ({ onTestFinished }) => {
    deployedFormat = STORED_FORMAT + 1;
    onTestFinished(() => void (deployedFormat = STORED_FORMAT));
    const cdk = vi.fn();
    await expect(
      deploy({ settings: fileOf(example), output: folder, bootstrap: true }, cdk),
    ).rejects.toThrow(`The stored data has format ${STORED_FORMAT + 1}`);
    expect(cdk).not.toHaveBeenCalled();
  });

  it('closes sign-up, and signs in by a long password alone, with the example settings', () => {
    const { ofType } = templateOf('prod');
    const [pool] = ofType('AWS::Cognito::UserPool');
    expect(pool.AdminCreateUserConfig.AllowAdminCreateUserOnly).toBe(true);
    expect(pool.Policies).toMatchObject({
      PasswordPolicy: { MinimumLength: 12 },
      SignInPolicy: { AllowedFirstAuthFactors: ['PASSWORD'] },
    });
    expect(ofType('AWS::Cognito::UserPoolClient')[0].ExplicitAuthFlows.toSorted()).toEqual([
      'ALLOW_REFRESH_TOKEN_AUTH',
      'ALLOW_USER_PASSWORD_AUTH',
      'ALLOW_USER_SRP_AUTH',
    ]);
    const publicApi = functionOf('prod', 'public-api');
    expect(publicApi.Environment.Variables).toMatchObject({
      SIGN_UP: 'false',
      EMAIL_SIGN_IN: 'false',
      PASSWORD_MIN_LENGTH: '12',
    });
  });

  it('gives two stages no name in common', () => {
    const [prod, full] = ['prod', 'full'].map((stage) => namesIn(templateOf(stage)));
    expect(prod.length).toBeGreaterThan(10);
    expect(prod.filter((name) => full.includes(name))).toEqual([]);
  });

  it.each([
    [{ ...example, region: 'af-south-1' }, 'region: must be one of'],
    [{ ...example, stage: 'My Stage' }, 'stage: must be'],
    [{ ...example, firstAdminEmail: undefined }, 'firstAdminEmail: is required'],
    [{ ...example, passwordMinLength: 5 }, 'passwordMinLength: '],
    [{ ...example, analyticsUrl: 'http://example.com' }, 'analyticsUrl: must be an https'],
    [{ ...example, domain: 'https://example.com' }, 'domain: must be a host name'],
    [{ ...example, singUp: true }, 'singUp'],
    [{ ...example, firstAdminEmail: 'you@example.com' }, '--skip-preflight'],
    ['{', 'cannot be read'],
  ])('names a wrong setting, and calls nothing (%#)', async (settings, problem) => {
    const cdk = vi.fn();
    await expect(deploy({ settings: fileOf(settings), output: folder }, cdk)).rejects.toThrow(
      problem,
    );
    expect(cdk).not.toHaveBeenCalled();
  });

  it('says in one line that the settings file is missing', async () => {
    const run = await runCommand(['deploy', '--dry-run', '--settings', join(folder, 'none.json')]);
    expect(run).toMatchObject({
      exitCode: 1,
      output: expect.stringMatching(/^error: .* does not exist\. .*\n$/),
    });
  });
});

const request = (method, rawPath) => ({
  rawPath,
  headers: {},
  requestContext: { requestId: 'r', http: { method } },
});
const unauthenticated = [request('GET', '/api/v1/accounts'), { result: { statusCode: 401 } }];

/** Events that these functions answer with no table to talk to. */
const EVENTS = {
  api: [request('GET', '/api/v1/lines'), { result: { statusCode: 401 } }],
  'admin-api': unauthenticated,
  authorizer: [request('GET', '/api/v1/lines'), { result: { errorMessage: 'Unauthorized' } }],
  'public-api': [request('GET', '/api/v1/openapi.json'), { result: { statusCode: 200 } }],
  jobs: [
    { Records: [{ messageId: 'm', body: '{}' }] },
    { result: { batchItemFailures: [{ itemIdentifier: 'm' }] } },
  ],
  'request-intake': [{ Records: [] }, { result: { batchItemFailures: [] } }],
  realtime: [{ requestContext: { eventType: 'MESSAGE' } }, { result: { statusCode: 200 } }],
  setup: [{ RequestType: 'Delete' }, { result: { PhysicalResourceId: 'portal-setup' } }],
  migrate: [{ RequestType: 'Delete' }, { result: { PhysicalResourceId: 'portal-migration' } }],
  auth: [{ triggerSource: 'PostConfirmation_ConfirmForgotPassword' }, { result: { response: {} } }],
  'auth-messages': [
    { triggerSource: 'CustomMessage_AdminCreateUser', request: {} },
    { result: { triggerSource: 'CustomMessage_AdminCreateUser' } },
  ],
};

const RUN_BUNDLE = `
  const { handler } = await import('./index.mjs');
  const context = { awsRequestId: 'r', getRemainingTimeInMillis: () => 60000 };
  const outcome = await handler(JSON.parse(process.argv[1]), context).then(
    (result) => ({ result }),
    (error) => ({ error: error.name + ': ' + error.message }),
  );
  console.log(JSON.stringify(outcome));`;

/** Copies a function's bundle out of the assembly, to a folder with no node_modules above it. */
function copyOfBundle(name) {
  const { Code } = functionOf('full', name);
  const copy = join(folder, 'bundles', name);
  cpSync(join(folder, 'full', `asset.${Code.S3Key.replace('.zip', '')}`), copy, {
    recursive: true,
  });
  return copy;
}

describe('each synthesized bundle', () => {
  it.each(Object.keys(EVENTS))('%s loads and runs its handler away from node_modules', (name) => {
    const cwd = copyOfBundle(name);
    const [event, outcome] = EVENTS[name];
    const { stdout, stderr } = spawnSync(
      process.execPath,
      ['--input-type=module', '-e', RUN_BUNDLE, JSON.stringify(event)],
      {
        cwd,
        encoding: 'utf8',
        env: {
          SOCKET_URL: 'ws://127.0.0.1/live',
          AWS_REGION: 'us-east-1',
          AWS_ACCESS_KEY_ID: 'none',
          AWS_SECRET_ACCESS_KEY: 'none',
          AWS_EC2_METADATA_DISABLED: 'true',
        },
      },
    );
    expect(JSON.parse(stdout.trim().split('\n').at(-1) || 'null'), stderr).toMatchObject(outcome);
  });
});

describe('the synthesized bundles that need tables, run by a local host away from node_modules', () => {
  const portal = usePortal({ lines: 2, connected: false });
  const invoke = (name, event = {}) => functions.of(portal.host).invoke(name, event);
  const hosted = readdirSync('lambdas/entries')
    .map((file) => file.replace('.ts', ''))
    .filter((name) => !(name in EVENTS));

  const WORK = {
    async collector() {
      portal.clock.advance(10 * MINUTE);
      await invoke('collector');
      expect((await portal.admin(getLine, portal.lines[0])).status).toBe('online');
    },
    async scheduler() {
      const [line] = portal.lines;
      lines(portal.store).put(line.serviceLineNumber, { ...line, nickname: 'Renamed' });
      portal.clock.advance(20 * MINUTE);
      await invoke('scheduler', { job: 'fleet-sync' });
      await portal.settle();
      expect((await portal.admin(getLine, line)).nickname).toBe('Renamed');
    },
    async health() {
      await invoke('health');
      expect((await portal.storedItems('SYSTEM')).map(({ sk }) => sk)).toContain('HEALTH_CHECK');
    },
    async doctor() {
      expect(await invoke('doctor')).toContainEqual(
        expect.objectContaining({ level: 'ok', detail: 'The credentials work' }),
      );
    },
    async notices() {
      const { serviceLineNumber } = portal.lines[1];
      await portal.admin(addEmailRecipient, { address: 'noc@example.com', kinds: ['offline'] });
      silenceLine(portal.store, serviceLineNumber, portal.clock.now());
      await runChecks(portal, 11, 2);
      expect(lastMailTo(portal, 'noc@example.com').text).toContain(serviceLineNumber);
    },
    async webhooks() {
      await invoke('webhooks');
      expect(await portal.storedItems('WEBHOOK_CURSOR')).toHaveLength(1);
    },
    async 'request-dispatcher and request-steps'() {
      const address = '5 New Street, Lusaka, Zambia';
      const move = lineRequest('address_change', portal.lines[0], { address });
      expect(await runRequest(portal, move)).toMatchObject({ status: 'completed' });
    },
    async 'mail-events'() {
      const { clientId } = await portal.addClient('Example Bouncer');
      await setUpBilling(portal, clientId, { billingEmails: ['bounce@example.com'] });
      const { invoiceId } = await invoiceFor(portal, clientId, '100');
      const command = { type: 'send_invoice', invoiceId };
      await portal.admin(startBatch, { requestId: 'send', command });
      await portal.settle();
      expect((await portal.admin(getInvoiceMail, { invoiceId })).mailing.status).toBe('bounced');
    },
    async 'outage-import'() {
      const { accountNumber, serviceLineNumber } = portal.lines[0];
      const start = portal.clock.now() - 2 * DAY;
      const outages = [
        { serviceLineNumber, kind: 'offline', start, end: start + HOUR, cause: null },
      ];
      const event = { accountNumber, knownFrom: start, outages };
      expect(await invoke('outage-import', event)).toEqual({ imported: 1, skipped: 0 });
    },
    async 'telemetry-import'() {
      const { serviceLineNumber } = portal.lines[0];
      const terminalId = terminalsOf(portal.store, serviceLineNumber)[0].userTerminalId;
      const readings = [[portal.clock.now() - 2 * DAY, 100, 10, 30, 0, 0, 1]];
      const event = { serviceLineNumber, terminalId, readings };
      expect(await invoke('telemetry-import', event)).toEqual({ imported: 1, skipped: 0 });
    },
  };

  beforeAll(async () => {
    for (const name of hosted) {
      const { runner } = functions.of(portal.host).find(name);
      runner.spec.bundleUrl = pathToFileURL(join(copyOfBundle(name), 'index.mjs')).href;
      await runner.kill();
    }
    await portal.connect();
  });

  it('are all the rest', () => {
    const tested = Object.keys(WORK).flatMap((names) => names.split(' and '));
    expect(tested.toSorted()).toEqual(hosted.toSorted());
  });

  it.each(Object.entries(WORK))('do the work of %s', (_, work) => work());
});

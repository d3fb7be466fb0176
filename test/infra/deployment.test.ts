import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { deploy } from '../../infra/cli/deploy';
import { runCommand } from '../support/command';
import { scratchFolder } from '../support/portal';
import { readTemplate, textOf } from '../support/template';

const folder = scratchFolder();
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const example = JSON.parse(readFileSync('settings.example.json', 'utf8'));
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

  it('fails when the CLI does', async () => {
    await expect(
      deploy({ settings: fileOf(example), output: folder }, () => false),
    ).rejects.toThrow('cdk deploy failed');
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
/** With no table to talk to, these get as far as asking for its name. */
const needsTable = (event) => [
  event,
  { error: expect.stringMatching(/The setting \w+ is missing/) },
];

const EVENTS = {
  api: [request('GET', '/api/v1/lines'), { result: { statusCode: 401 } }],
  'admin-api': unauthenticated,
  'public-api': [request('GET', '/api/v1/openapi.json'), { result: { statusCode: 200 } }],
  jobs: [
    { Records: [{ messageId: 'm', body: '{}' }] },
    { result: { batchItemFailures: [{ itemIdentifier: 'm' }] } },
  ],
  'request-intake': [{ Records: [] }, { result: { batchItemFailures: [] } }],
  realtime: [{ requestContext: { eventType: 'MESSAGE' } }, { result: { statusCode: 200 } }],
  setup: [{ RequestType: 'Delete' }, { result: { PhysicalResourceId: 'portal-setup' } }],
  auth: [{ triggerSource: 'PostConfirmation_ConfirmForgotPassword' }, { result: { response: {} } }],
  'auth-messages': [
    { triggerSource: 'CustomMessage_AdminCreateUser', request: {} },
    { result: { triggerSource: 'CustomMessage_AdminCreateUser' } },
  ],
  collector: needsTable({}),
  scheduler: needsTable({}),
  health: needsTable({}),
  notices: needsTable({}),
  'request-dispatcher': needsTable({}),
  'request-steps': needsTable({ task: 'geocode_address', requestId: 'order-1', run: 1 }),
  'outage-import': needsTable({ accountNumber: 'ACC-1234567-12345-12', knownFrom: 0, outages: [] }),
  'telemetry-import': needsTable({
    serviceLineNumber: 'SL-1234567-12345-12',
    terminalId: 'ut01000000-00000000-00000001',
    readings: [[0, 100, 10, 30, 0, 0, 1]],
  }),
};

const RUN_BUNDLE = `
  const { handler } = await import('./index.mjs');
  const context = { awsRequestId: 'r', getRemainingTimeInMillis: () => 60000 };
  const outcome = await handler(JSON.parse(process.argv[1]), context).then(
    (result) => ({ result }),
    (error) => ({ error: error.name + ': ' + error.message }),
  );
  console.log(JSON.stringify(outcome));`;

describe('each synthesized bundle', () => {
  it.each(readdirSync('lambdas/entries').map((file) => file.replace('.ts', '')))(
    '%s loads and runs its handler away from node_modules',
    (name) => {
      const { Code } = templateOf('full')
        .ofType('AWS::Lambda::Function')
        .find(
          ({ id }) =>
            new RegExp(`(^|[a-z])${name.replaceAll('-', '')}Function`).test(id) &&
            (name !== 'api' || id.startsWith('Apiapi')),
        );
      const cwd = join(folder, 'bundles', name);
      cpSync(join(folder, 'full', `asset.${Code.S3Key.replace('.zip', '')}`), cwd, {
        recursive: true,
      });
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
    },
  );
});

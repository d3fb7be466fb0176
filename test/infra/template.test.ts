import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { LAMBDAS_DIR, LOCAL_TEMPLATE, WEB_DIR } from '../../infra/build/paths';
import { paths } from '../../web/src/lib/paths';
import { readTemplate, textOf } from '../support/template';

const { text, resources, ofType } = readTemplate(LOCAL_TEMPLATE);
const functions = ofType('AWS::Lambda::Function');
const ownFunctions = functions.filter(
  (each) => each.Environment?.Variables.POWERTOOLS_SERVICE_NAME,
);
const routes = ofType('AWS::ApiGatewayV2::Route').filter((route) => route.RouteKey.includes('/'));
const [httpApi] = ofType('AWS::ApiGatewayV2::Api').filter((api) => api.ProtocolType === 'HTTP');
const [app] = ofType('AWS::Amplify::App');

function referencesIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  const id = value.Ref ?? value['Fn::GetAtt']?.[0];
  return id ? [id].filter((each) => each in resources) : Object.values(value).flatMap(referencesIn);
}

const resourceOf = (reference) => resources[referencesIn(reference)[0]].Properties;

describe("AWS's limits", () => {
  it('leave room in resources, routes and template size', () => {
    expect(Object.keys(resources).length).toBeLessThan(400);
    expect(routes.length).toBeLessThan(100);
    expect(Buffer.byteLength(text)).toBeLessThan(800_000);
  });

  it('find no cycle', () => {
    const done = new Set();
    const visit = (id, trail) => {
      if (trail.includes(id)) throw new Error([...trail, id].join(' → '));
      if (done.has(id)) return;
      const { Properties, DependsOn = [] } = resources[id];
      for (const next of [...referencesIn(Properties), ...DependsOn]) visit(next, [...trail, id]);
      done.add(id);
    };
    expect(() => Object.keys(resources).forEach((id) => visit(id, []))).not.toThrow();
  });

  it("hide a message for six of its consumer's timeouts, and then give it a dead-letter queue", () => {
    const mappings = ofType('AWS::Lambda::EventSourceMapping');
    expect(mappings.length).toBeGreaterThan(0);
    for (const { EventSourceArn, FunctionName, ScalingConfig } of mappings) {
      const queue = resourceOf(EventSourceArn);
      expect(queue.VisibilityTimeout).toBeGreaterThanOrEqual(6 * resourceOf(FunctionName).Timeout);
      expect(queue.RedrivePolicy).toBeDefined();
      expect(ScalingConfig.MaximumConcurrency).toBeGreaterThanOrEqual(2);
    }
  });

  it('end every API function before the gateway gives up', () => {
    for (const { IntegrationUri } of ofType('AWS::ApiGatewayV2::Integration')) {
      expect(resourceOf(IntegrationUri).Timeout).toBeLessThan(30);
    }
  });

  it('reserve no concurrency, and keep environments and invoke policies small', () => {
    const permissions = ofType('AWS::Lambda::Permission');
    for (const { id, ReservedConcurrentExecutions, Environment } of functions) {
      expect(ReservedConcurrentExecutions).toBeUndefined();
      // A reference becomes a name or an ARN, of up to about 150 characters.
      const bytes =
        JSON.stringify(Environment ?? {}).length + 150 * referencesIn(Environment).length;
      expect(bytes, id).toBeLessThan(4096);
      expect(
        permissions.filter((each) => referencesIn(each.FunctionName)[0] === id).length,
      ).toBeLessThan(30);
    }
  });

  it('let the gateway answer CORS preflights', () => {
    const methods = new Set(routes.map((route) => route.RouteKey.split(' ')[0]));
    expect(methods).toEqual(new Set(['GET', 'POST', 'PUT', 'PATCH', 'DELETE']));
    expect(new Set(httpApi.CorsConfiguration.AllowMethods)).toEqual(methods);
    expect(httpApi.CorsConfiguration.AllowHeaders).toEqual(['authorization', 'content-type']);
    const own = ofType('AWS::ApiGatewayV2::Route').filter(
      (route) => route.ApiId.Ref === httpApi.id,
    );
    expect(own).toEqual(routes);
  });
});

describe('hosting', () => {
  const [configRule, pageRule] = app.CustomRules;
  const isRewritten = (path) => new RegExp(pageRule.Source.slice(2, -2)).test(path);

  it('serves the page for every route, and each built file as itself', () => {
    const pages = Object.values(paths).flatMap((path) =>
      typeof path === 'string' ? path : [path('SL-1-2-3'), path('a.b')],
    );
    expect(pageRule).toMatchObject({ Target: '/index.html', Status: '200' });
    expect(pages.filter((path) => !isRewritten(path))).toEqual([]);
    const files = readdirSync(WEB_DIR, { recursive: true }).filter((name) => name.includes('.'));
    expect(files.filter((name) => isRewritten(`/${name}`))).toEqual(['index.html']);
  });

  it("passes the app's request for its settings on to the API", () => {
    expect([configRule.Source, textOf(configRule.Target)]).toEqual([
      '/api/v1/config',
      `{${httpApi.id}}/api/v1/config`,
    ]);
  });

  it('lets the app reach both APIs, Cognito and the map, and nothing else', () => {
    const sources = /connect-src ([^;]+)/.exec(textOf(app.CustomHeaders))[1].split(' ');
    expect(sources.sort()).toEqual(
      [
        "'self'",
        'https://cognito-idp.us-east-1.amazonaws.com',
        'https://maps.geo.us-east-1.amazonaws.com',
        ...ofType('AWS::ApiGatewayV2::Api').map(({ id }) => `{${id}}`),
      ].sort(),
    );
  });
});

describe('what holds data', () => {
  const kept = [
    'AWS::DynamoDB::Table',
    'AWS::Cognito::UserPool',
    'AWS::SecretsManager::Secret',
  ].flatMap(ofType);

  it('keeps its logical id, as a new id would start it empty', () => {
    expect([...kept, ...ofType('AWS::SQS::Queue'), app].map(({ id }) => id)).toEqual(
      expect.arrayContaining([
        'BackboneMainTable72D2A352',
        'BackboneTelemetryTableF4FE7260',
        'BackboneStarlinkSecretC5EEDE12',
        'SignInUserPoolA2C003D1',
        'HostingAppBC204504',
        'RequestsIntakeDeadLettersCC5480A5',
        'RequestsIntakeQueue49716BED',
        'RequestsResultsDeadLetters0B632E93',
        'RequestsResultsQueueEB517CC4',
      ]),
    );
  });

  it('outlives the stack, and cannot be deleted by a slip', () => {
    for (const each of kept)
      expect(each).toMatchObject({ DeletionPolicy: 'Retain', UpdateReplacePolicy: 'Retain' });
    for (const table of ofType('AWS::DynamoDB::Table')) {
      expect(table).toMatchObject({
        DeletionProtectionEnabled: true,
        PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true },
      });
    }
    expect(ofType('AWS::Cognito::UserPool')[0].DeletionProtection).toBe('ACTIVE');
  });
});

describe('access', () => {
  it('guards every route but the two public documents', () => {
    const open = routes.filter((route) => route.AuthorizationType !== 'CUSTOM');
    expect(open.map((route) => route.RouteKey).sort()).toEqual([
      'GET /api/v1/config',
      'GET /api/v1/openapi.json',
    ]);
  });

  it('throttles both APIs, and lets every log expire', () => {
    for (const stage of ofType('AWS::ApiGatewayV2::Stage'))
      expect(stage.DefaultRouteSettings.ThrottlingRateLimit).toBeGreaterThan(0);
    for (const group of ofType('AWS::Logs::LogGroup'))
      expect(group.RetentionInDays).toBeGreaterThan(0);
  });

  it("runs the portal's functions on Node 24 and Arm", () => {
    expect(new Set(ownFunctions.map((each) => `${each.Runtime} ${each.Architectures}`))).toEqual(
      new Set(['nodejs24.x arm64']),
    );
  });

  it('gives no function a wildcard action, every resource, or a scan', () => {
    const roles = ownFunctions.map((each) => referencesIn(each.Role)[0]);
    const statements = ofType('AWS::IAM::Policy')
      .filter((policy) => roles.includes(policy.Roles[0].Ref))
      .flatMap((policy) => policy.PolicyDocument.Statement);
    expect(
      statements.flatMap((each) => each.Action).filter((action) => /\*|Scan/.test(action)),
    ).toEqual([]);
    expect(statements.flatMap((each) => each.Resource)).not.toContain('*');
  });

  it('lets one function write the Starlink secret', () => {
    const writers = ofType('AWS::IAM::Policy').filter((policy) =>
      JSON.stringify(policy).includes('PutSecretValue'),
    );
    expect(writers.map((policy) => policy.Roles[0].Ref)).toEqual([
      expect.stringContaining('adminapi'),
    ]);
  });

  it('limits the map key to tiles and to the portal', () => {
    const [{ Restrictions }] = ofType('AWS::Location::APIKey');
    expect(Restrictions.AllowActions).toEqual(['geo-maps:GetTile']);
    expect(JSON.stringify(Restrictions.AllowReferers)).toContain('DefaultDomain');
  });
});

describe('monitoring', () => {
  const alarms = ofType('AWS::CloudWatch::Alarm');
  const { widgets } = JSON.parse(textOf(ofType('AWS::CloudWatch::Dashboard')[0].DashboardBody));
  const graphed = widgets.flatMap((widget) => widget.properties.metrics ?? []);
  const alarmsOn = (id, name) =>
    alarms.filter(
      (alarm) => alarm.MetricName === name && referencesIn(alarm.Dimensions).includes(id),
    );

  const AWS_METRICS = {
    'AWS/ApiGateway ApiId': ['Count', '4xx', '5xx', 'Latency'],
    'AWS/Lambda FunctionName': ['Errors', 'Invocations', 'Throttles'],
    'AWS/Lambda region': ['Throttles'],
    'AWS/SQS QueueName': ['ApproximateAgeOfOldestMessage', 'ApproximateNumberOfMessagesVisible'],
    'AWS/DynamoDB TableName': ['ConsumedReadCapacityUnits', 'ConsumedWriteCapacityUnits'],
    'AWS/States StateMachineArn': ['ExecutionsStarted', 'ExecutionsTimedOut', 'ExecutionsAborted'],
  };

  it('shows and watches only metrics that AWS or the code emits', () => {
    const code = readdirSync(LAMBDAS_DIR)
      .map((name) => readFileSync(join(LAMBDAS_DIR, name, 'index.mjs'), 'latin1'))
      .join()
      .replace(/\n/g, '');
    const isEmitted = (name) => code.includes(`recordMetric("${name}"`);
    // The alarm tests see these emitted; the code puts their names together.
    const alarmed = alarms.map((alarm) => alarm.MetricName);
    const isOutcome = (name) =>
      name.endsWith('Completed') &&
      alarmed.includes(name.replace('Completed', 'Failed')) &&
      code.includes('}Completed`)');
    const onAws = alarms
      .filter((alarm) => alarm.Namespace?.startsWith('AWS/'))
      .map((alarm) => [alarm.Namespace, alarm.MetricName, alarm.Dimensions?.[0].Name ?? 'region']);
    for (const [namespace, name, dimension] of [...graphed, ...onAws]) {
      if (namespace.startsWith('AWS/'))
        expect(AWS_METRICS[`${namespace} ${dimension}`]).toContain(name);
      else expect(isEmitted(name) || alarmed.includes(name) || isOutcome(name), name).toBe(true);
    }
  });

  it("shows usage rounds and each workflow's outcomes", () => {
    const outcomes = ['Activation', 'Unlocking', 'AddressChange'].flatMap((name) => [
      `${name}Completed`,
      `${name}Failed`,
    ]);
    expect(graphed.map(([, name]) => name)).toEqual(
      expect.arrayContaining(['UsageRoundProgress', 'UsageRoundFailures', ...outcomes]),
    );
  });

  it('alarms when Lambda or either table throttles', () => {
    const named = (name) => alarms.find(({ AlarmName }) => AlarmName.endsWith(name));
    expect(named('LambdaThrottles')).toMatchObject({ MetricName: 'Throttles', Threshold: 1 });
    const summed = named('TableThrottles').Metrics.flatMap(({ MetricStat }) => MetricStat ?? []);
    expect(summed.map(({ Metric, Stat }) => `${Stat} ${Metric.MetricName}`)).toEqual(
      Array(2).fill(['Sum ReadThrottleEvents', 'Sum WriteThrottleEvents']).flat(),
    );
  });

  it('gives each alarm a widget, a recipient and a line in the manual', () => {
    const shown = widgets.flatMap((widget) => widget.properties.annotations?.alarms ?? []);
    expect(shown.sort()).toEqual(alarms.map(({ id }) => `{${id}}`).sort());
    const manual = readFileSync('docs/operations.md', 'utf8');
    for (const { AlarmName, AlarmActions } of alarms) {
      expect(AlarmActions).toHaveLength(1);
      const name = AlarmName.replace('StarlinkPortal-local-', '');
      expect(manual).toContain(/Crashes|DeadLetters|QueueAge/.exec(name)?.[0] ?? name);
    }
    expect(JSON.stringify(ofType('AWS::SNS::TopicPolicy'))).toContain('cloudwatch.amazonaws.com');
  });

  it('watches every function and dead-letter queue', () => {
    for (const { id } of ownFunctions) expect(alarmsOn(id, 'Errors'), id).toHaveLength(1);
    for (const { RedrivePolicy } of ofType('AWS::SQS::Queue').filter(
      (queue) => queue.RedrivePolicy,
    )) {
      expect(
        alarmsOn(referencesIn(RedrivePolicy)[0], 'ApproximateNumberOfMessagesVisible'),
      ).toHaveLength(1);
    }
  });

  it.each(['collector', 'scheduler'])('alarms through missing data when the %s stops', (name) => {
    const { id } = ownFunctions.find((each) => each.id.startsWith(`Background${name}`));
    expect(alarmsOn(id, 'Invocations')).toMatchObject([
      { TreatMissingData: 'breaching', ComparisonOperator: 'LessThanThreshold' },
    ]);
  });
});

import { execFile } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, it } from 'vitest';
import { scratchFolder } from '../support/portal';

let resources;
const propertiesOf = (type) =>
  resources.filter((each) => each.Type === type).map((each) => each.Properties);

// This fails if CDK's validator or cdk-nag objects to anything.
beforeAll(async () => {
  const folder = scratchFolder();
  await promisify(execFile)('npm', ['run', 'synth', '--', '--output', folder], {
    env: { ...process.env, AWS_EC2_METADATA_DISABLED: 'true' },
  });
  const template = JSON.parse(
    readFileSync(join(folder, 'StarlinkPortal-local.template.json'), 'utf8'),
  );
  resources = Object.values(template.Resources);
  rmSync(folder, { recursive: true });
});

describe('the synthesized template', () => {
  it('guards every route but the two public documents', () => {
    const open = propertiesOf('AWS::ApiGatewayV2::Route').filter(
      (route) => route.RouteKey.includes('/') && route.AuthorizationType !== 'JWT',
    );
    expect(open.map((route) => route.RouteKey).sort()).toEqual([
      'GET /api/v1/config',
      'GET /api/v1/openapi.json',
    ]);
  });

  it("runs the portal's functions on Node 24 and Arm", () => {
    const own = propertiesOf('AWS::Lambda::Function').filter(
      (each) => each.Environment?.Variables.POWERTOOLS_SERVICE_NAME,
    );
    expect(new Set(own.map((each) => `${each.Runtime} ${each.Architectures}`))).toEqual(
      new Set(['nodejs24.x arm64']),
    );
  });

  it('lets one function write the Starlink secret', () => {
    const writers = propertiesOf('AWS::IAM::Policy').filter((policy) =>
      JSON.stringify(policy).includes('PutSecretValue'),
    );
    expect(writers.map((policy) => policy.Roles[0].Ref)).toEqual([
      expect.stringContaining('adminapi'),
    ]);
  });

  it('limits the map key to tiles and to the portal', () => {
    const [{ Restrictions }] = propertiesOf('AWS::Location::APIKey');
    expect(Restrictions.AllowActions).toEqual(['geo-maps:GetTile']);
    expect(JSON.stringify(Restrictions.AllowReferers)).toContain('DefaultDomain');
  });
});

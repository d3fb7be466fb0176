import { App, RedirectStatus, type Branch } from '@aws-cdk/aws-amplify-alpha';
import { CfnOutput, CfnResource, Lazy, Stack } from 'aws-cdk-lib';
import { WebSocketApi } from 'aws-cdk-lib/aws-apigatewayv2';
import { Asset } from 'aws-cdk-lib/aws-s3-assets';
import { Construct } from 'constructs';
import { API_PREFIX } from '#shared/api/operation';
import { getWebConfig } from '#shared/system/contracts';
import { WEB_DIR } from '../build/paths';
import { acknowledge, CDK_HELPER_FINDINGS } from './acknowledge';
import { findAll } from './find-all';
import { mapsOrigin } from './map-key';
import { securityHeaders } from './security-headers';
import type { Settings } from './settings';

const BRANCH = 'main';

/** Any path but a built file's. Amplify's own rule would miss a route with a dot in an id. */
const APP_ROUTES = '</^[^.]+$|\\.(?!(css|js|mjs|svg|png|woff2)$)([^.]+$)/>';

interface HostingProps {
  settings: Settings;
  apiOrigin: string;
}

function headersOf(stack: Stack, { settings, apiOrigin }: HostingProps) {
  // The socket is added to the stack later.
  const socketOrigins = Lazy.string({
    produce: () =>
      findAll(stack, WebSocketApi)
        .map((api) => api.apiEndpoint)
        .join(' '),
  });
  const cognitoOrigin = `https://cognito-idp.${stack.region}.amazonaws.com`;
  const services = [apiOrigin, cognitoOrigin, mapsOrigin(stack.region), socketOrigins];
  return securityHeaders({ ...settings, services });
}

/** Amplify applies changed headers only with a deployment, which only a changed property starts. */
function redeployOnChange(branch: Branch, headers: object): void {
  const deployment = branch.node.findChild('DeploymentResource').node.defaultChild;
  if (!(deployment instanceof CfnResource)) throw new Error('The branch has no deployment');
  deployment.addPropertyOverride('Headers', headers);
}

export class Hosting extends Construct {
  /** The address that people are sent to. */
  readonly origin: string;
  /** Amplify's own address keeps working beside a custom domain. */
  readonly allOrigins: string[];

  constructor(scope: Construct, id: string, props: HostingProps) {
    super(scope, id);
    const { apiOrigin, settings } = props;
    const stack = Stack.of(this);
    const configPath = API_PREFIX + getWebConfig.path;
    const customResponseHeaders = [
      { pattern: '**', headers: headersOf(stack, props) },
      { pattern: '/assets/*', headers: { 'Cache-Control': 'public, max-age=31536000, immutable' } },
    ];
    const app = new App(this, 'App', {
      appName: stack.stackName,
      customRules: [
        // The app is built before the API exists, so it asks its own origin where everything is.
        { source: configPath, target: apiOrigin + configPath, status: RedirectStatus.REWRITE },
        { source: APP_ROUTES, target: '/index.html', status: RedirectStatus.REWRITE },
      ],
      customResponseHeaders,
    });
    const branch = app.addBranch(BRANCH, { asset: new Asset(this, 'Web', { path: WEB_DIR }) });
    redeployOnChange(branch, customResponseHeaders);
    const amplifyOrigin = `https://${BRANCH}.${app.defaultDomain}`;
    this.origin = settings.domain ? `https://${settings.domain}` : amplifyOrigin;
    this.allOrigins = [...new Set([this.origin, amplifyOrigin])];
    if (settings.domain) {
      const domain = app.addDomain('Domain', { domainName: settings.domain }).mapRoot(branch);
      new CfnOutput(stack, 'DomainCertificateRecord', { value: domain.certificateRecord });
    }

    const deployer = stack.node.children.find((child) => /amplify-asset/i.test(child.node.id));
    if (deployer) {
      acknowledge(deployer, {
        ...CDK_HELPER_FINDINGS,
        IAM5: "Amplify's deployment helper reads the asset and starts a deployment of any branch",
        SF1: "CDK's own deployment helper only polls for the end of the upload",
        SF2: "CDK's own deployment helper only polls for the end of the upload",
      });
    }
  }
}

import { App, RedirectStatus } from '@aws-cdk/aws-amplify-alpha';
import { Stack } from 'aws-cdk-lib';
import { Asset } from 'aws-cdk-lib/aws-s3-assets';
import { Construct } from 'constructs';
import { API_PREFIX } from '#shared/api/operation';
import { getWebConfig } from '#shared/system/contracts';
import { WEB_DIR } from '../build/paths';
import { acknowledge, CDK_HELPER_FINDINGS } from './acknowledge';

const BRANCH = 'main';

/** Any path but a built file's. Amplify's own rule would miss a route with a dot in an id. */
const APP_ROUTES = '</^[^.]+$|\\.(?!(css|js|mjs|svg|woff2)$)([^.]+$)/>';

export class Hosting extends Construct {
  readonly origin: string;

  constructor(scope: Construct, id: string, { apiOrigin }: { apiOrigin: string }) {
    super(scope, id);
    const stack = Stack.of(this);
    const configPath = API_PREFIX + getWebConfig.path;
    const app = new App(this, 'App', {
      appName: stack.stackName,
      customRules: [
        // The app is built before the API exists, so it asks its own origin where everything is.
        { source: configPath, target: apiOrigin + configPath, status: RedirectStatus.REWRITE },
        { source: APP_ROUTES, target: '/index.html', status: RedirectStatus.REWRITE },
      ],
    });
    app.addBranch(BRANCH, { asset: new Asset(this, 'Web', { path: WEB_DIR }) });
    this.origin = `https://${BRANCH}.${app.defaultDomain}`;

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

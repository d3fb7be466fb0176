import { CfnOutput, Stack } from 'aws-cdk-lib';
import type { Construct } from 'constructs';
import { Api } from './api';
import { Backbone } from './backbone';
import { Background } from './background';
import { Hosting } from './hosting';
import { MapKey } from './map-key';
import type { Settings } from './settings';
import { Setup } from './setup';
import { SignIn } from './sign-in';

export class PortalStack extends Stack {
  constructor(scope: Construct, settings: Settings) {
    super(scope, `StarlinkPortal-${settings.stage}`, { env: { region: settings.region } });

    const backbone = new Backbone(this, 'Backbone');
    const signIn = new SignIn(this, 'SignIn', { settings });
    const api = new Api(this, 'Api', { settings, backbone, signIn });
    signIn.allowManagingUsers(api.adminFunction, ['AdminCreateUser', 'AdminGetUser']);
    new Background(this, 'Background', { backbone });
    const hosting = new Hosting(this, 'Hosting', { apiOrigin: api.httpApi.apiEndpoint });
    new MapKey(this, 'MapKey', { appOrigin: hosting.origin, reader: api.mainFunction });
    new Setup(this, 'Setup', { settings, backbone, signIn });

    new CfnOutput(this, 'PortalUrl', { value: hosting.origin });
    new CfnOutput(this, 'ApiUrl', { value: api.httpApi.apiEndpoint });
  }
}

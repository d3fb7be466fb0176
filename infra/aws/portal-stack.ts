import { CfnOutput, Stack } from 'aws-cdk-lib';
import type { Construct } from 'constructs';
import { Api } from './api';
import { Backbone } from './backbone';
import { Background } from './background';
import { addDoctor } from './features/doctor';
import { addInvoiceMail } from './features/invoice-mail';
import { addNotices } from './features/notices';
import { addOutages } from './features/outages';
import { addUsers } from './features/users';
import { addWebhooks } from './features/webhooks';
import { addRealtime } from './features/realtime';
import { addTelemetry } from './features/telemetry';
import { addRouters } from './features/routers';
import { addUsage } from './features/usage';
import { addReports } from './features/reports';
import { addRequests } from './features/requests';
import { addMonitoring } from './features/monitoring';
import { Hosting } from './hosting';
import { MapKey } from './map-key';
import { Migration } from './migration';
import { stackNameOf, type Settings } from './settings';
import { Setup } from './setup';
import { SignIn } from './sign-in';

export class PortalStack extends Stack {
  constructor(scope: Construct, settings: Settings) {
    super(scope, stackNameOf(settings), { env: { region: settings.region } });

    const backbone = new Backbone(this, 'Backbone');
    const migration = new Migration(this, 'Migration', { backbone });
    const signIn = new SignIn(this, 'SignIn', { settings });
    const api = new Api(this, 'Api', { settings, backbone, signIn });
    const background = new Background(this, 'Background', { backbone, settings });
    const hosting = new Hosting(this, 'Hosting', { settings, apiOrigin: api.httpApi.apiEndpoint });
    new MapKey(this, 'MapKey', { appOrigins: hosting.allOrigins, reader: api.mainFunction });
    const setup = new Setup(this, 'Setup', { settings, backbone, signIn });

    const parts = { settings, backbone, signIn, api, background, hosting };
    addUsers(this, parts);
    addRealtime(this, parts);
    addTelemetry(this, parts);
    addRouters(this, parts);
    addUsage(this, parts);
    addReports(this, parts);
    addRequests(this, parts);
    addOutages(this, parts);
    addNotices(this, parts);
    addWebhooks(this, parts);
    addInvoiceMail(this, parts);
    addDoctor(this, parts);
    // Last, as it watches everything above.
    addMonitoring(this, parts);
    migration.gateOtherFunctions();
    setup.runLast();

    new CfnOutput(this, 'PortalUrl', { value: hosting.origin });
    new CfnOutput(this, 'ApiUrl', { value: api.httpApi.apiEndpoint });
  }
}

import { Duration } from 'aws-cdk-lib';
import { WebSocketApi, WebSocketStage } from 'aws-cdk-lib/aws-apigatewayv2';
import { WebSocketLambdaAuthorizer } from 'aws-cdk-lib/aws-apigatewayv2-authorizers';
import { WebSocketLambdaIntegration } from 'aws-cdk-lib/aws-apigatewayv2-integrations';
import { Rule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction } from 'aws-cdk-lib/aws-events-targets';
import { Construct } from 'constructs';
import { EVENT_SOURCE } from '#shared/realtime/topics';
import { acknowledge } from '../acknowledge';
import { PortalFunction } from '../portal-function';
import type { Parts } from './parts';

const STAGE = 'live';

/** Carries `changed` events from the bus to open browsers. */
export function addRealtime(stack: Construct, { backbone, api }: Parts): void {
  const scope = new Construct(stack, 'Realtime');
  const realtime = new PortalFunction(scope, 'realtime', {
    backbone,
    needs: ['main-table'],
    timeout: Duration.seconds(20),
  });
  // A late hint is worth nothing: polling has caught up by then.
  realtime.lambda.configureAsyncInvoke({ retryAttempts: 0, maxEventAge: Duration.minutes(1) });
  new Rule(scope, 'Changed', {
    eventBus: backbone.bus,
    eventPattern: { source: [EVENT_SOURCE], detailType: ['changed'] },
    targets: [new LambdaFunction(realtime.lambda)],
  });

  const integration = (id: string) => new WebSocketLambdaIntegration(id, realtime.lambda);
  const webSocketApi = new WebSocketApi(scope, 'WebSocketApi', {
    connectRouteOptions: {
      integration: integration('Connect'),
      authorizer: new WebSocketLambdaAuthorizer('Ticket', realtime.lambda, {
        identitySource: ['route.request.querystring.ticket'],
      }),
    },
    disconnectRouteOptions: { integration: integration('Disconnect') },
    defaultRouteOptions: { integration: integration('Heartbeat'), returnResponse: true },
  });
  const stage = new WebSocketStage(scope, 'Stage', {
    webSocketApi,
    stageName: STAGE,
    autoDeploy: true,
    throttle: { rateLimit: 500, burstLimit: 1000 },
  });
  stage.grantManagementApiAccess(realtime.lambda);
  for (const { lambda } of [realtime, api.mainFunction]) {
    lambda.addEnvironment('SOCKET_URL', `${webSocketApi.apiEndpoint}/${STAGE}`);
  }

  acknowledge(webSocketApi, { APIG4: 'A WebSocket API takes an authorizer on $connect only' });
  acknowledge(stage, {
    APIG1: "A WebSocket API's access log needs a region-wide role, which one stack must not own",
  });
  acknowledge(realtime, { IAM5: 'Connection ids are not known until browsers connect' });
}

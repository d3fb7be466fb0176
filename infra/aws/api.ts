import { Duration } from 'aws-cdk-lib';
import { AccessLogFormat } from 'aws-cdk-lib/aws-apigateway';
import {
  CorsHttpMethod,
  HttpApi,
  HttpMethod,
  HttpNoneAuthorizer,
  LogGroupLogDestination,
} from 'aws-cdk-lib/aws-apigatewayv2';
import {
  HttpLambdaAuthorizer,
  HttpLambdaResponseType,
} from 'aws-cdk-lib/aws-apigatewayv2-authorizers';
import { HttpLambdaIntegration } from 'aws-cdk-lib/aws-apigatewayv2-integrations';
import { Construct } from 'constructs';
import { API_PREFIX } from '#shared/api/operation';
import { ADMIN_API_ROOTS, apiFunctionOf, operations } from '#shared/api/operations';
import { acknowledge } from './acknowledge';
import type { Backbone } from './backbone';
import { PortalFunction } from './portal-function';
import type { Settings } from './settings';
import type { SignIn } from './sign-in';
import { deliveryLogs } from './delivery-logs';

/** Named one by one: an `ANY` route would send CORS preflights to the authorizer. */
const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'] as const;

const timeout = Duration.seconds(29);

interface ApiProps {
  settings: Settings;
  backbone: Backbone;
  signIn: SignIn;
}

/** One invoke permission per function; one per route would overflow Lambda's 20 KB policy. */
function integrationOf(fn: PortalFunction) {
  return new HttpLambdaIntegration(fn.node.id, fn.lambda, { scopePermissionToRoute: false });
}

export class Api extends Construct {
  readonly httpApi: HttpApi;
  /** Serves every path that the other two do not. */
  readonly mainFunction: PortalFunction;
  readonly adminFunction: PortalFunction;
  readonly publicFunction: PortalFunction;

  constructor(scope: Construct, id: string, { settings, backbone, signIn }: ApiProps) {
    super(scope, id);
    this.httpApi = this.createHttpApi(this.createAuthorizer(backbone, signIn));

    this.mainFunction = new PortalFunction(this, 'api', {
      backbone,
      needs: ['main-table', 'telemetry-table:read', 'bus', 'job-queue', 'starlink'],
      memorySize: 1024,
      timeout,
    });
    this.adminFunction = new PortalFunction(this, 'admin-api', {
      backbone,
      needs: ['main-table', 'bus', 'job-queue', 'starlink'],
      timeout,
    });
    this.adminFunction.allow(['secretsmanager:PutSecretValue'], backbone.starlinkSecret.secretArn);
    this.publicFunction = new PortalFunction(this, 'public-api', {
      backbone,
      needs: [],
      timeout,
      environment: {
        API_ORIGIN: this.httpApi.apiEndpoint,
        BRAND_NAME: settings.brandName,
        LOGO_URL: settings.logoUrl ?? '',
        PASSWORD_MIN_LENGTH: String(settings.passwordMinLength),
        SIGN_UP: String(settings.signUp),
        EMAIL_SIGN_IN: String(settings.sesSender !== undefined),
        USER_POOL_ID: signIn.userPool.userPoolId,
        USER_POOL_CLIENT_ID: signIn.client.userPoolClientId,
      },
    });
    this.addRoutes();
  }

  /** A route has one authorizer, and API Gateway's own for Cognito would refuse an API key. */
  private createAuthorizer(backbone: Backbone, signIn: SignIn): HttpLambdaAuthorizer {
    const authorizer = new PortalFunction(this, 'authorizer', {
      backbone,
      needs: ['main-table:read'],
      memorySize: 1024,
      timeout: Duration.seconds(10),
      environment: {
        USER_POOL_ID: signIn.userPool.userPoolId,
        USER_POOL_CLIENT_ID: signIn.client.userPoolClientId,
      },
    });
    return new HttpLambdaAuthorizer('Bearer', authorizer.lambda, {
      responseTypes: [HttpLambdaResponseType.SIMPLE],
      // Only an authorizer with no identity source can answer 401, and such a one has no cache.
      identitySource: [],
      resultsCacheTtl: Duration.seconds(0),
    });
  }

  private createHttpApi(defaultAuthorizer: HttpLambdaAuthorizer): HttpApi {
    const httpApi = new HttpApi(this, 'HttpApi', {
      createDefaultStage: false,
      defaultAuthorizer,
      // Calls carry a bearer token and no cookie, so another origin gains nothing. Naming the
      // app's origin would make a cycle, as the app names this API.
      corsPreflight: {
        allowOrigins: ['*'],
        allowHeaders: ['authorization', 'content-type'],
        exposeHeaders: ['content-disposition', 'retry-after'],
        allowMethods: METHODS.map((method) => CorsHttpMethod[method]),
        maxAge: Duration.hours(2),
      },
    });
    const accessLogs = deliveryLogs(this, 'AccessLogs');
    const logged = ['requestId', 'httpMethod', 'path', 'status', 'responseLatency'];
    httpApi.addStage('DefaultStage', {
      stageName: '$default',
      autoDeploy: true,
      throttle: { rateLimit: 200, burstLimit: 400 },
      accessLogSettings: {
        destination: new LogGroupLogDestination(accessLogs),
        format: AccessLogFormat.custom(
          JSON.stringify(Object.fromEntries(logged.map((field) => [field, `$context.${field}`]))),
        ),
      },
    });
    return httpApi;
  }

  private addRoutes(): void {
    const methods = METHODS.map((method) => HttpMethod[method]);
    const main = integrationOf(this.mainFunction);
    this.httpApi.addRoutes({ path: `${API_PREFIX}/{proxy+}`, methods, integration: main });

    const admin = integrationOf(this.adminFunction);
    for (const path of ADMIN_API_ROOTS.flatMap((root) => [root, `${root}/{proxy+}`])) {
      this.httpApi.addRoutes({ path: `${API_PREFIX}/${path}`, methods, integration: admin });
    }

    const open = integrationOf(this.publicFunction);
    for (const operation of operations.filter((each) => apiFunctionOf(each) === 'public-api')) {
      const routes = this.httpApi.addRoutes({
        path: API_PREFIX + operation.path,
        methods: [HttpMethod[operation.method]],
        integration: open,
        authorizer: new HttpNoneAuthorizer(),
      });
      for (const route of routes) {
        acknowledge(route, { APIG4: 'Needed before sign-in; its function can read no data' });
      }
    }
  }
}

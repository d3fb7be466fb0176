import { join } from 'node:path';
import { Duration, RemovalPolicy, Stack } from 'aws-cdk-lib';
import type { Table } from 'aws-cdk-lib/aws-dynamodb';
import { PolicyStatement, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Architecture, Code, Function as Lambda, Runtime } from 'aws-cdk-lib/aws-lambda';
import { LogGroup, RetentionDays } from 'aws-cdk-lib/aws-logs';
import { Construct } from 'constructs';
import { LAMBDAS_DIR } from '../build/paths';
import { acknowledge } from './acknowledge';
import type { Backbone } from './backbone';

const READ = ['dynamodb:GetItem', 'dynamodb:BatchGetItem', 'dynamodb:Query'];
const WRITE = ['PutItem', 'UpdateItem', 'DeleteItem', 'BatchWriteItem', 'ConditionCheckItem'].map(
  (action) => `dynamodb:${action}`,
);

type Need =
  | 'main-table'
  | 'main-table:read'
  | 'telemetry-table'
  | 'telemetry-table:read'
  | 'bus'
  | 'job-queue'
  | 'starlink';

interface PortalFunctionProps {
  backbone: Backbone;
  needs: Need[];
  timeout: Duration;
  memorySize?: number;
  environment?: Record<string, string>;
}

/** The function built from `lambdas/entries/<name>.ts`, with only the access that it names. */
export class PortalFunction extends Construct {
  readonly lambda: Lambda;

  constructor(scope: Construct, name: string, props: PortalFunctionProps) {
    super(scope, name);
    const logGroup = new LogGroup(this, 'Logs', {
      retention: RetentionDays.ONE_MONTH,
      removalPolicy: RemovalPolicy.DESTROY,
    });
    const role = new Role(this, 'Role', {
      assumedBy: new ServicePrincipal('lambda.amazonaws.com'),
    });
    logGroup.grantWrite(role);
    this.lambda = new Lambda(this, 'Function', {
      runtime: Runtime.NODEJS_24_X,
      architecture: Architecture.ARM_64,
      code: Code.fromAsset(join(LAMBDAS_DIR, name)),
      handler: 'index.handler',
      memorySize: props.memorySize ?? 512,
      timeout: props.timeout,
      role,
      logGroup,
      environment: {
        POWERTOOLS_SERVICE_NAME: 'portal',
        POWERTOOLS_METRICS_NAMESPACE: Stack.of(this).stackName,
        ...props.environment,
      },
    });
    acknowledge(this.lambda, {
      L1: 'Node 24 is supported until April 2028; a move is tested first',
    });
    for (const need of props.needs) this.provide(need, props.backbone);
  }

  allow(actions: string[], ...resources: string[]): void {
    this.lambda.addToRolePolicy(new PolicyStatement({ actions, resources }));
  }

  private allowTable(setting: string, table: Table, actions: string[]): void {
    this.lambda.addEnvironment(setting, table.tableName);
    this.allow(actions, table.tableArn);
  }

  private provide(need: Need, backbone: Backbone): void {
    const { mainTable, telemetryTable, bus, jobs, starlinkSecret } = backbone;
    const tableActions = need.endsWith(':read') ? READ : [...READ, ...WRITE];
    switch (need) {
      case 'main-table':
      case 'main-table:read':
        this.allowTable('MAIN_TABLE', mainTable, tableActions);
        return this.allow(
          ['dynamodb:Query'],
          ...['gsi1', 'gsi2'].map((index) => `${mainTable.tableArn}/index/${index}`),
        );
      case 'telemetry-table':
      case 'telemetry-table:read':
        return this.allowTable('TELEMETRY_TABLE', telemetryTable, tableActions);
      case 'bus':
        this.lambda.addEnvironment('EVENT_BUS', bus.eventBusName);
        return this.allow(['events:PutEvents'], bus.eventBusArn);
      case 'job-queue':
        this.lambda.addEnvironment('JOB_QUEUE_URL', jobs.queue.queueUrl);
        return this.allow(['sqs:SendMessage'], jobs.queue.queueArn);
      case 'starlink':
        this.lambda.addEnvironment('STARLINK_ORIGIN', 'https://starlink.com');
        this.lambda.addEnvironment('STARLINK_SECRET', starlinkSecret.secretArn);
        return this.allow(['secretsmanager:GetSecretValue'], starlinkSecret.secretArn);
    }
  }
}

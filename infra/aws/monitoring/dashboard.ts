import { Duration, Stack } from 'aws-cdk-lib';
import {
  AlarmStatusWidget,
  AlarmWidget,
  Dashboard,
  GraphWidget,
  TextWidget,
  type Alarm,
  type IMetric,
} from 'aws-cdk-lib/aws-cloudwatch';
import type { Construct } from 'constructs';
import type { Watched } from './watched';

const heading = (text: string) => new TextWidget({ markdown: `## ${text}`, width: 24, height: 1 });

function graph(title: string, left: IMetric[], right: IMetric[] = []) {
  return new GraphWidget({ title, left, right, width: 8, leftYAxis: { min: 0 } });
}

function activity({ apiMetric, ownMetric, backbone, functions, queues }: Watched) {
  const tables = [backbone.mainTable, backbone.telemetryTable];
  return [
    graph(
      'API requests',
      ['Count', '4xx', '5xx'].map((name) => apiMetric(name, 'Sum')),
    ),
    graph(
      'Usage rounds',
      [ownMetric('UsageRoundProgress', 'Minimum'), ownMetric('UsageRoundFailures', 'Maximum')],
      [ownMetric('UsageRoundAge', 'Maximum')],
    ),
    graph(
      'Starlink',
      [ownMetric('BudgetUse', 'Maximum')],
      [ownMetric('StarlinkErrors'), ownMetric('UnreadableRecords')],
    ),
    graph(
      'Throttled invocations',
      functions.map(({ name, lambda }) => lambda.metricThrottles({ label: name })),
    ),
    graph(
      'Waiting messages',
      queues.map(({ name, queue }) =>
        queue.metricApproximateNumberOfMessagesVisible({ label: name }),
      ),
    ),
    graph(
      'DynamoDB units',
      tables.flatMap((table) => [
        table.metricConsumedReadCapacityUnits({ label: `${table.node.id} read` }),
        table.metricConsumedWriteCapacityUnits({ label: `${table.node.id} write` }),
      ]),
    ),
  ];
}

function outcomes({ workflows, ownMetric }: Watched) {
  return workflows.map(({ name, machine }) =>
    graph(`${name} outcomes`, [
      machine.metricStarted({ label: 'Started' }),
      ownMetric(`${name}Completed`),
      ownMetric(`${name}Failed`),
    ]),
  );
}

/** Returns the dashboard's address. */
export function addDashboard(scope: Construct, watched: Watched, alarms: Alarm[]): string {
  const { stackName, region } = Stack.of(scope);
  // Dashboard names are shared by all regions of an account.
  const dashboardName = `${stackName}-${region}`;
  new Dashboard(scope, 'Dashboard', {
    dashboardName,
    defaultInterval: Duration.hours(12),
    widgets: [
      [new AlarmStatusWidget({ title: 'Alarms', alarms, width: 24, height: 6 })],
      [heading('Activity')],
      activity(watched),
      [heading('Requests')],
      outcomes(watched),
      [heading('Each alarm against its threshold')],
      alarms.map((alarm) => new AlarmWidget({ title: alarm.node.id, alarm, height: 4 })),
    ],
  });
  return `https://${region}.console.aws.amazon.com/cloudwatch/home?region=${region}#dashboards/dashboard/${dashboardName}`;
}
